/* A host's boxes, moved through the solids and the facets that stop players. */
#include "karst/probe.h"
#include "sim/contact.h"
#include "world/boxes.h"
#include "world/checks.h"

enum { SLIDE_LIMIT = 16 };

static const double LEG = 2; /* blocks: a long diagonal motion would span too many cells at once */

/* Places count from the corner of `origin`, so they are the same anywhere in the world. */
typedef struct journey {
    cell_reader reader;
    karst_pos origin;
    mover leg;
    contact first;
} journey;

static karst_vec3 corner_of(karst_vec3 low, const float within[3]) {
    return vec_sum(low, (karst_vec3){within[0], within[1], within[2]});
}

static void meet_blocks(journey *trip, karst_box cells) {
    for (karst_pos pos = cells.min; pos.z <= cells.max.z; pos.z++) {
        for (pos.x = cells.min.x; pos.x <= cells.max.x; pos.x++) {
            for (pos.y = cells.min.y; pos.y <= cells.max.y; pos.y++) {
                const karst_block_def *solid = read_solid(&trip->reader, pos);
                karst_vec3 at = vec_of(pos_minus(pos, trip->origin));
                for (size_t i = 0; solid && i < solid->collision_count; i++)
                    contact_with_box(&trip->leg, corner_of(at, solid->collision[i].min),
                                     corner_of(at, solid->collision[i].max), &trip->first);
            }
        }
    }
}

/* `firsts` are the lowest corners of cubes of centres, within one chunk. */
static void meet_ground(journey *trip, karst_box firsts) {
    if (!surface_may_be_in(&trip->reader, (karst_box){firsts.min, surface_corner(firsts.max, 7)}))
        return;
    for (karst_pos pos = firsts.min; pos.z <= firsts.max.z; pos.z++) {
        for (pos.x = firsts.min.x; pos.x <= firsts.max.x; pos.x++) {
            for (pos.y = firsts.min.y; pos.y <= firsts.max.y; pos.y++) {
                facet facets[KARST_CELL_TRIANGLE_LIMIT];
                karst_vec3 at = vec_sum(vec_of(pos_minus(pos, trip->origin)), HALF_CELL);
                for (int i = surface_facets(&trip->reader, pos, at, facets); i-- > 0;)
                    contact_with_facet(&trip->leg, &facets[i], &trip->first);
            }
        }
    }
}

static karst_box cells_between(const journey *trip, karst_vec3 low, karst_vec3 high) {
    return box_shifted((karst_box){karst_pos_at(low), karst_pos_at(high)}, trip->origin);
}

static void meet_all(journey *trip) {
    karst_vec3 half_way = vec_times(trip->leg.motion, 0.5);
    karst_vec3 middle = vec_sum(trip->leg.centre, half_way);
    karst_vec3 reach = vec_sum(trip->leg.half_size,
                               (karst_vec3){fabs(half_way.x), fabs(half_way.y), fabs(half_way.z)});
    karst_vec3 low = vec_less(middle, reach), high = vec_sum(middle, reach);
    meet_blocks(trip, cells_between(trip, vec_less(low, (karst_vec3){0, OVERREACH, 0}), high));
    karst_box firsts = cells_between(trip, vec_less(low, HALF_CELL), vec_less(high, HALF_CELL));
    for (box_part part = first_part(firsts); !part.ended; next_part(&part, firsts))
        meet_ground(trip, part.box);
}

/* Moves the box up to its first contact. */
static contact advance(journey *trip, karst_vec3 motion) {
    karst_vec3 start = trip->leg.centre;
    int legs = (int)ceil(vec_length(motion) / LEG);
    contact found = {.time = INFINITY};
    for (int leg = 0; leg < legs && isinf(found.time) && !trip->reader.incomplete; leg++) {
        trip->leg.centre = vec_sum(start, vec_times(motion, (double)leg / legs));
        trip->leg.motion = vec_times(motion, 1.0 / legs);
        trip->first = found;
        meet_all(trip);
        found = (contact){(leg + trip->first.time) / legs, trip->first.normal};
    }
    trip->leg.centre = vec_sum(start, vec_times(motion, fmin(found.time, 1)));
    return found;
}

static karst_face side_against(karst_vec3 normal) {
    if (fabs(normal.y) >= fmax(fabs(normal.x), fabs(normal.z)))
        return normal.y > 0 ? KARST_FACE_DOWN : KARST_FACE_UP;
    if (fabs(normal.x) >= fabs(normal.z))
        return normal.x > 0 ? KARST_FACE_WEST : KARST_FACE_EAST;
    return normal.z > 0 ? KARST_FACE_NORTH : KARST_FACE_SOUTH;
}

/* What is left of a motion along a surface, or along its crease with the one that was met before.
 */
static karst_vec3 deflect(karst_vec3 motion, karst_vec3 normal, karst_vec3 earlier) {
    karst_vec3 along = vec_less(motion, vec_times(normal, vec_dot(motion, normal)));
    karst_vec3 crease = vec_cross(normal, earlier);
    double squared = vec_dot(crease, crease);
    if (vec_dot(along, earlier) >= 0 || squared < 1e-12)
        return along;
    return vec_times(crease, vec_dot(motion, crease) / squared);
}

/* A slide that is cut short at the limit has still ended in the open. */
static void travel(journey *trip, const karst_sweep *sweep, karst_sweep_hit *hit) {
    karst_vec3 motion = sweep->motion, earlier = {0};
    int64_t slides = sweep->slides ? SLIDE_LIMIT * (1 + (int64_t)vec_length(motion)) : 0;
    for (; slides >= 0 && vec_dot(motion, sweep->motion) > 0; slides--) {
        contact found = advance(trip, motion);
        if (isinf(found.time))
            return;
        if (hit->outcome == KARST_OUTCOME_CLEAR)
            *hit = (karst_sweep_hit){KARST_OUTCOME_HIT, .fraction = found.time,
                                     .normal = found.normal};
        hit->sides |= 1U << side_against(found.normal);
        motion = deflect(vec_times(motion, 1 - found.time), found.normal, earlier);
        earlier = found.normal;
    }
}

static bool is_a_size(double side) {
    return side >= KARST_SWEEP_SIZE_MIN && side <= KARST_SWEEP_SIZE_MAX;
}

static bool check_sweep(const karst_sweep *sweep, karst_error *error) {
    if (!is_a_size(sweep->size.x) || !is_a_size(sweep->size.y) || !is_a_size(sweep->size.z))
        return karst_fail(error, KARST_ERROR_INVALID,
                          "each side of a box must be from a thousandth of a block to %d",
                          (int)KARST_SWEEP_SIZE_MAX);
    if (!islessequal(vec_length(sweep->motion), KARST_SWEEP_MOTION_MAX))
        return karst_fail(error, KARST_ERROR_INVALID, "a box may move at most %d blocks at once",
                          (int)KARST_SWEEP_MOTION_MAX);
    /* What has been thrown out of the top of the world must be able to come back. */
    karst_pos home = karst_pos_at(sweep->centre);
    if (sweep->centre.y >= KARST_WORLD_HEIGHT && sweep->centre.y <= KARST_WORLD_RADIUS)
        home.y = 0;
    return check_pos(home, error);
}

bool karst_world_sweep(karst_world *world, const karst_sweep *sweep, karst_sweep_hit *hit,
                       karst_error *error) {
    const karst_sweep_hit unmoved = {KARST_OUTCOME_UNLOADED, .centre = sweep->centre};
    *hit = unmoved;
    if (!check_sweep(sweep, error))
        return false;
    journey trip = {.reader = reader_start(world, !sweep->never_wait, error),
                    .origin = karst_pos_at(sweep->centre)};
    trip.leg.centre = vec_less(sweep->centre, vec_of(trip.origin));
    trip.leg.half_size = vec_times(sweep->size, 0.5);
    *hit = (karst_sweep_hit){KARST_OUTCOME_CLEAR, .fraction = 1};
    travel(&trip, sweep, hit);
    hit->centre = vec_sum(trip.leg.centre, vec_of(trip.origin));
    if (trip.reader.incomplete)
        *hit = unmoved;
    return !reader_failed(&trip.reader);
}
