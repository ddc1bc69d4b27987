#include "karst/starter.h"

static const karst_recipe *find_terrain(void *starter, const char *name, karst_error *error) {
    return karst_starter_terrain(starter, name, error);
}

static karst_world_def completed(const karst_starter *starter, karst_world_def def) {
    if (!def.blocks) {
        def.blocks = starter->blocks;
        def.block_count = starter->block_count;
    }
    if (!def.find_terrain) {
        def.find_terrain = find_terrain;
        def.context = (void *)starter;
    }
    return def;
}

karst_world *karst_starter_create_world(const karst_starter *starter, const char *terrain,
                                        const karst_world_def *def, karst_error *error) {
    karst_world_def whole = completed(starter, *def);
    whole.recipe = karst_starter_terrain(starter, terrain, error);
    return whole.recipe ? karst_world_create(&whole, error) : NULL;
}

karst_world *karst_starter_open_world(const karst_starter *starter, const karst_world_def *def,
                                      karst_error *error) {
    karst_world_def whole = completed(starter, *def);
    return karst_world_open(&whole, error);
}
