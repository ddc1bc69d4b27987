/* A host's rays, a leg at a time, so that open sky is passed by the chunk. */
#include "sim/classes.h"
#include "sim/ray.h"
#include "world/boxes.h"
#include "world/checks.h"

static const double LEG = 16;
static const double LEG_OVERLAP = 1.0 / 1024; /* so that rounding opens no gap between two */

static bool is_all_air(cell_reader *reader, karst_box box) {
    if (!karst_pos_in_world(box.min) || !karst_pos_in_world(box.max))
        return false;
    for (box_part part = first_part(box); !part.ended; next_part(&part, box))
        if (!chunk_is_air(read_chunk(reader, part.box.min)))
            return false;
    return !reader->incomplete;
}

/* `start` counts from the corner of the cell `first`. */
static double trace_leg(cell_reader *reader, const karst_ray *wanted, karst_pos first,
                        karst_vec3 start, double reach, karst_target *target) {
    karst_vec3 way = wanted->direction;
    karst_pos offset = karst_pos_at(start), from = pos_plus(first, offset);
    karst_pos to = pos_plus(first, karst_pos_at(vec_sum(start, vec_times(way, reach))));
    if (is_all_air(reader, box_grown(karst_box_between(from, to), 1)) || reader_failed(reader))
        return INFINITY;
    *reader = reader_start(reader->world, reader->waits, reader->error);
    karst_vec3 origin = vec_less(start, vec_of(offset));
    sightline sight = {{origin.x, origin.y, origin.z},
                       {way.x, way.y, way.z},
                       from,
                       reach,
                       wanted->stops_at,
                       false};
    return ray_trace(reader, sight, target);
}

static bool cast(cell_reader *reader, const karst_ray *wanted, karst_ray_hit *hit) {
    karst_pos first = karst_pos_at(wanted->from);
    karst_vec3 origin = vec_less(wanted->from, vec_of(first));
    for (int64_t leg = 0; !reader->incomplete; leg++) {
        double passed = (double)leg * LEG;
        karst_vec3 start = vec_sum(origin, vec_times(wanted->direction, passed));
        if (passed > wanted->length || !karst_pos_in_world(pos_plus(first, karst_pos_at(start))))
            return true;
        if (passed > KARST_RAY_TRAVEL_MAX)
            return karst_fail(reader->error, KARST_ERROR_INVALID,
                              "the ray met nothing in %d blocks; give it a length within that",
                              (int)KARST_RAY_TRAVEL_MAX);
        double reach = fmin(LEG + LEG_OVERLAP, wanted->length - passed);
        double distance = trace_leg(reader, wanted, first, start, reach, &hit->target);
        if (distance <= reach) {
            hit->outcome = KARST_OUTCOME_HIT;
            hit->distance = passed + distance;
            hit->point = vec_sum(vec_of(hit->target.cell), hit->target.point);
            return true;
        }
    }
    hit->outcome = KARST_OUTCOME_UNLOADED;
    return true;
}

bool karst_world_cast_ray(karst_world *world, const karst_ray *ray, karst_ray_hit *hit,
                          karst_error *error) {
    *hit = (karst_ray_hit){0};
    double scale = vec_length(ray->direction);
    if (!isnormal(scale) || isnan(ray->length) || ray->length < 0)
        return karst_fail(error, KARST_ERROR_INVALID,
                          "a ray needs a direction, and a length that is not negative");
    if (!check_pos(karst_pos_at(ray->from), error) || !check_class(ray->stops_at, error))
        return false;
    karst_ray unit = *ray;
    unit.direction = vec_times(ray->direction, 1 / scale);
    cell_reader reader = reader_start(world, !ray->never_wait, error);
    return cast(&reader, &unit, hit) && !reader_failed(&reader);
}
