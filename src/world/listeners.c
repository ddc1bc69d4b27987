/* Telling views, charts and the host of what has happened to the world. */
#include "world/world.h"

/* The first if `hearing` is NULL, and NULL after the last. */
static listener *next_listener(karst_world *world, const listener *hearing) {
    chain *link = hearing ? hearing->link.next : world->listeners.next;
    return link == &world->listeners ? NULL : CHAIN_OWNER(link, listener, link);
}

void world_announce_change(karst_world *world, karst_box box) {
    for (listener *hearing = NULL; (hearing = next_listener(world, hearing));)
        if (hearing->changed)
            hearing->changed(hearing, box);
}

void world_announce_look(karst_world *world, karst_box box) {
    for (listener *hearing = NULL; (hearing = next_listener(world, hearing));)
        if (hearing->altered)
            hearing->altered(hearing, box);
}

void world_announce_relief(karst_world *world, karst_tile_pos pos) {
    for (listener *hearing = NULL; (hearing = next_listener(world, hearing));)
        if (hearing->reshaped)
            hearing->reshaped(hearing, pos);
}

void world_announce_leaving(karst_world *world) {
    for (listener *hearing = NULL; (hearing = next_listener(world, hearing));)
        if (hearing->left)
            hearing->left(hearing);
}

static void tell_host(listener *hearing, karst_box box) {
    karst_listener host = ((host_listener *)hearing)->host;
    host.changed(host.context, box);
}

karst_listener karst_world_listen(karst_world *world, karst_listener hearer) {
    karst_listener replaced = world->relay.host;
    if (replaced.changed)
        chain_remove(&world->relay.hearing.link);
    world->relay = (host_listener){{.changed = tell_host}, hearer};
    if (hearer.changed)
        chain_append(&world->listeners, &world->relay.hearing.link);
    return replaced;
}
