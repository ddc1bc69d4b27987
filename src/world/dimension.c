/* A world's dimensions: making them, and moving from one to another. */
#include "base/text.h"
#include "world/known_names.h"
#include "world/sites.h"

bool realm_compile(karst_world *world, size_t number, const store_origin *origin,
                   karst_error *error) {
    realm *place = &world->realms[number];
    if (!place->land)
        place->land = terrain_compile(origin->recipe, origin->recipe_size, origin->seed,
                                      world->blocks, world->workspaces.simd, error);
    return place->land != NULL;
}

bool realm_load(karst_world *world, size_t number, karst_error *error) {
    return realm_compile(world, number, store_get_origin(world->file, number), error);
}

void realm_take_up(karst_world *world) {
    world->here = &world->realms[store_get_dimension(world->file)];
    workspace_pool_aim(&world->workspaces, world->here->land);
}

void realm_clear(realm *place) {
    history_clear(&place->past, &place->past.undoable);
    history_clear(&place->past, &place->past.redoable);
    terrain_destroy(place->land);
    place->land = NULL;
}

const char *karst_world_dimension(const karst_world *world) {
    return karst_world_dimension_at(world, world_dimension_number(world));
}

const char *karst_world_dimension_at(const karst_world *world, size_t index) {
    return index < store_count_dimensions(world->file) ? store_get_origin(world->file, index)->name
                                                       : NULL;
}

karst_air karst_world_air(const karst_world *world) {
    return terrain_air(world->here->land);
}

size_t world_dimension_number(const karst_world *world) {
    return store_get_dimension(world->file);
}

static bool add_dimension(karst_world *world, const char *name, const karst_recipe *recipe,
                          karst_error *error) {
    size_t number = store_count_dimensions(world->file);
    if (number == KARST_DIMENSION_LIMIT)
        return karst_fail(error, KARST_ERROR_INVALID, "a world may have at most %d dimensions",
                          KARST_DIMENSION_LIMIT);
    if (!dimension_name_is_valid(name))
        return karst_fail(
            error, KARST_ERROR_INVALID,
            "a dimension's name must be 1 to %d letters, digits and _ - . :", KARST_NAME_LIMIT);
    store_origin origin = {.name = name, .seed = store_get_origin(world->file, 0)->seed};
    uint8_t *bytes = recipe_encode(world->heap, recipe, &origin.recipe_size, error);
    origin.recipe = bytes;
    bool added = bytes && realm_compile(world, number, &origin, error) &&
                 karst_world_save(world, error) && store_add_dimension(world->file, &origin, error);
    karst_free(bytes);
    if (!added)
        realm_clear(&world->realms[number]);
    return added;
}

static bool fail_unknown(const karst_world *world, const char *name, karst_error *error) {
    karst_fail(error, KARST_ERROR_NOT_FOUND, "the world has no dimension \"%.40s\"", name);
    add_known_names(world, karst_world_dimension_at, error);
    return false;
}

bool world_find_dimension(karst_world *world, const char *name, size_t *number,
                          karst_error *error) {
    const char *known;
    for (*number = 0; (known = karst_world_dimension_at(world, *number)); ++*number)
        if (same_in_any_case(known, name))
            return true;
    if (!realm_load(world, 0, error))
        return false;
    if (same_in_any_case(terrain_name(world->realms[0].land), name)) {
        *number = 0;
        return true;
    }
    if (world->read_only || !world->find_terrain)
        return fail_unknown(world, name, error);
    const karst_recipe *recipe = world->find_terrain(world->context, name, error);
    char lowered[KARST_NAME_LIMIT + 2] = ""; /* so that one which is too long stays so */
    for (size_t i = 0; name[i] && i <= KARST_NAME_LIMIT; i++)
        lowered[i] = lower_case(name[i]);
    return recipe && add_dimension(world, lowered, recipe, error);
}

/* Afterwards no job is left that could read or write either dimension. */
static void let_go(karst_world *world) {
    world_announce_leaving(world);
    job_queue_drain(world->jobs);
    sites_clear(world);
    map reshaped = saver_take_reshaped(&world->saving);
    map_clear(&reshaped);
    world->lit_is_current = false;
}

bool world_enter(karst_world *world, size_t number, karst_error *error) {
    if (!realm_load(world, number, error) || !karst_world_save(world, error))
        return false;
    let_go(world);
    if (!store_enter(world->file, number, error))
        return false;
    realm_take_up(world);
    log_write(&world->log, KARST_LOG_INFO, "entered %s", karst_world_dimension(world));
    return true;
}

static bool mend_dimension(karst_world *world, size_t number, karst_error *error) {
    map tops = {0};
    bool listed = world_enter(world, number, error) &&
                  (store_list_top_tiles(world->file, &tops) || fail_memory(error));
    karst_tile_pos pos;
    for (size_t cursor = 0; listed && tile_set_next(&tops, &cursor, &pos);)
        saver_mend(&world->saving, pos);
    map_clear(&tops);
    return listed && karst_world_save(world, error);
}

bool karst_world_mend_far_view(karst_world *world, karst_error *error) {
    size_t home = world_dimension_number(world);
    for (size_t number = 0; number < store_count_dimensions(world->file); number++)
        if (!mend_dimension(world, number, error))
            return false;
    /* A world opens in the dimension that was saved last. */
    return world_enter(world, home, error) &&
           store_write(world->file, world->blocks, &(store_batch){0}, error);
}
