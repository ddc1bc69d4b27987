/* Places a chest and saves its items with it, so that no crash can part them. */
#include <karst/karst.h>

#include <stdio.h>

typedef struct chest {
    karst_sim *sim;
    karst_pos pos;
    karst_block block;
    const char *name;
    char items[32];
} chest;

static bool place_chest(void *context, karst_error *error) {
    const chest *it = context;
    return karst_sim_set_block(it->sim, it->pos, it->block, NULL, error) &&
           karst_sim_set_data(it->sim, it->name, it->items, sizeof it->items, error);
}

static bool print_items(void *context, const char *name, const void *bytes, size_t size,
                        karst_error *error) {
    (void)context, (void)error;
    printf("%s holds %.*s\n", name, (int)size, (const char *)bytes);
    return true;
}

int main(void) {
    karst_error error;
    karst_starter *starter = karst_starter_load(NULL, &error);
    karst_world_def def = {.seed = 7};
    karst_world *world = starter ? karst_starter_create_world(starter, "flat", &def, &error) : NULL;
    karst_sim *sim = world ? karst_sim_create(world, &(karst_sim_def){0}, &error) : NULL;
    chest placed = {.sim = sim, .pos = {0, 200, 0}, .name = "chest 0 200 0", .items = "3 apples"};
    bool ok = sim &&
              karst_blocks_parse(karst_world_blocks(world), "chest", &placed.block, &error) &&
              karst_sim_transact(sim, place_chest, &placed, &error) &&
              karst_world_read_data(world, "chest ", print_items, NULL, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    karst_sim_close(sim, NULL);
    karst_world_close(world, NULL);
    karst_starter_destroy(starter);
    return !ok;
}
