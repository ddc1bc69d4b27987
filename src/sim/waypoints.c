/* Waypoints, as the record "waypoints". Travelling takes them along, so the dimension that a world
 * opens in always has the newest. */
#include "karst/waypoint.h"

#include "base/error.h"
#include "base/text.h"
#include "sim/record.h"
#include "sim/sim.h"

#include <stdio.h>
#include <string.h>

static const char RECORD_NAME[] = "waypoints";

_Static_assert(sizeof(karst_waypoint) == 176 && offsetof(karst_waypoint, feet) == 136,
               "the record holds these as they lie");
_Static_assert((int)KARST_NAME_LIMIT == (int)KARST_PLAYER_NAME_LIMIT,
               "their names follow one rule");

static bool is_possible(const karst_waypoint *place) {
    return !place->name[KARST_NAME_LIMIT] && player_name_is_valid(place->name) &&
           !place->dimension[KARST_NAME_LIMIT] && feet_are_in_world(place->feet) &&
           isfinite(place->yaw) && isfinite(place->pitch);
}

static bool read_record(void *context, const store_record *record, karst_error *error) {
    waypoints *known = context;
    size_t count = record->size / sizeof(karst_waypoint);
    if (strcmp(record->name, RECORD_NAME) != 0)
        return true;
    if (record->size % sizeof(karst_waypoint) != 0 || count == 0 || count > KARST_WAYPOINT_LIMIT)
        return fail_damaged(record, error);
    if (!LIST_RESERVE(known->heap, known->all, count))
        return fail_memory(error);
    memcpy(known->all.items, record->bytes, record->size);
    known->all.count = count;
    for (size_t i = 0; i < count; i++)
        if (!is_possible(&known->all.items[i]))
            return fail_damaged(record, error);
    return true;
}

bool waypoints_load(waypoints *known, karst_world *world, karst_error *error) {
    return world_read_records(world, RECORD_NAME, read_record, known, error);
}

bool waypoints_put_record(const waypoints *known, karst_world *world, karst_error *error) {
    return !known->unsaved || edit_put_record(world, RECORD_NAME, known->all.items,
                                              known->all.count * sizeof(karst_waypoint), error);
}

const karst_waypoint *karst_sim_waypoint_at(const karst_sim *sim, size_t index) {
    return index < sim->places.all.count ? &sim->places.all.items[index] : NULL;
}

/* The count, if there is none. */
static size_t index_of(const waypoints *known, const char *name) {
    size_t index = 0;
    while (index < known->all.count && !same_in_any_case(known->all.items[index].name, name))
        index++;
    return index;
}

const karst_waypoint *karst_sim_find_waypoint(const karst_sim *sim, const char *name,
                                              karst_error *error) {
    const karst_waypoint *found = karst_sim_waypoint_at(sim, index_of(&sim->places, name));
    if (!found)
        karst_fail(error, KARST_ERROR_NOT_FOUND, "there is no waypoint \"%.64s\"", name);
    return found;
}

bool karst_sim_set_waypoint(karst_sim *sim, const char *name, karst_vec3 feet, double yaw,
                            double pitch, karst_error *error) {
    if (!player_name_is_valid(name))
        return karst_fail(error, KARST_ERROR_INVALID,
                          "a waypoint's name must be 1 to %d bytes, with no control characters",
                          KARST_NAME_LIMIT);
    karst_waypoint place;
    memset(&place, 0, sizeof place); /* its padding is saved too */
    (void)snprintf(place.name, sizeof place.name, "%s", name);
    (void)snprintf(place.dimension, sizeof place.dimension, "%s",
                   karst_world_dimension(sim->world));
    place.feet = feet;
    place.yaw = yaw;
    place.pitch = pitch;
    if (!is_possible(&place))
        return karst_fail(error, KARST_ERROR_INVALID, "that is outside the world");
    waypoints *known = &sim->places;
    size_t index = index_of(known, name);
    if (index == KARST_WAYPOINT_LIMIT)
        return karst_fail(error, KARST_ERROR_INVALID, "a world holds at most %d waypoints",
                          KARST_WAYPOINT_LIMIT);
    if (!LIST_RESERVE(known->heap, known->all, 1))
        return fail_memory(error);
    memcpy(&known->all.items[index], &place, sizeof place);
    known->all.count += index == known->all.count;
    known->unsaved = true;
    return true;
}

bool karst_sim_remove_waypoint(karst_sim *sim, const char *name, karst_error *error) {
    const karst_waypoint *found = karst_sim_find_waypoint(sim, name, error);
    if (!found)
        return false;
    waypoints *known = &sim->places;
    size_t index = (size_t)(found - known->all.items);
    known->all.count--;
    memmove(&known->all.items[index], found + 1, (known->all.count - index) * sizeof *found);
    known->unsaved = true;
    return true;
}
