#include "karst/starter.h"

#include "world/world.h"

static const karst_recipe *find_terrain(void *starter, const char *name, karst_error *error) {
    return karst_starter_terrain(starter, name, error);
}

static karst_world_def completed(const karst_starter *starter, const karst_world_def *given) {
    karst_world_def def = given ? *given : (karst_world_def){0};
    if (!def.blocks) {
        def.blocks = starter->blocks;
        def.block_count = starter->block_count;
    }
    return def;
}

/* Not through the definition, whose context is also the host's `wake`'s. */
static karst_world *with_terrains(const karst_starter *starter, karst_world *world) {
    if (world && !world->find_terrain) {
        world->find_terrain = find_terrain;
        world->context = (void *)starter;
    }
    return world;
}

karst_world *karst_starter_create_world(const karst_starter *starter, const char *terrain_name,
                                        const karst_world_def *def, karst_error *error) {
    karst_world_def whole = completed(starter, def);
    whole.recipe = karst_starter_terrain(starter, terrain_name, error);
    return whole.recipe ? with_terrains(starter, karst_world_create(&whole, error)) : NULL;
}

karst_world *karst_starter_open_world(const karst_starter *starter, const karst_world_def *def,
                                      karst_error *error) {
    karst_world_def whole = completed(starter, def);
    return with_terrains(starter, karst_world_open(&whole, error));
}
