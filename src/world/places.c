/* Finding biomes and structures. */
#include "base/text.h"
#include "world/known_names.h"
#include "world/sites.h"

_Static_assert((int)KARST_LOCATE_RANGE == (int)LOCATE_RANGE, "the range is stated in both");

const char *karst_world_place_at(const karst_world *world, size_t index) {
    return terrain_place_name(world->here->land, index);
}

const char *world_find_place(const karst_world *world, const char *name, karst_error *error) {
    const char *known;
    for (size_t i = 0; (known = karst_world_place_at(world, i)); i++)
        if (same_in_any_case(known, name))
            return known;
    karst_fail(error, KARST_ERROR_INVALID, "%s has no biome or structure \"%.40s\"%s",
               karst_world_dimension(world), name,
               karst_world_place_at(world, 0) ? "" : ", nor any other");
    add_known_names(world, karst_world_place_at, error);
    return NULL;
}

typedef struct vigil {
    karst_world *world;
    karst_error *error;
    bool cancelled;
} vigil;

static bool keep_watch(void *context, double done) {
    vigil *kept = context;
    kept->cancelled = !karst_world_progress(kept->world, done, kept->error);
    return !kept->cancelled;
}

bool karst_world_locate(karst_world *world, const char *name, karst_pos from, karst_pos *found,
                        karst_error *error) {
    const char *known = world_find_place(world, name, error);
    if (!known || !check_pos((karst_pos){from.x, 0, from.z}, error))
        return false;
    workspace *space = workspace_borrow(&world->workspaces);
    if (!space)
        return fail_memory(error);
    vigil kept = {world, error, false};
    bool near = generator_locate(space->generating, known, from, found,
                                 &(search_watcher){keep_watch, &kept});
    workspace_return(&world->workspaces, space);
    if (kept.cancelled)
        return false;
    return near || karst_fail(error, KARST_ERROR_NOT_FOUND,
                              "found no %s within %d blocks; try from somewhere else", known,
                              KARST_LOCATE_RANGE);
}
