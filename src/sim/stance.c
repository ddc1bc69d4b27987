#include "sim/stance.h"

#include "sim/surface.h"

enum {
    BALL_COUNT = 3,
    ROUND_LIMIT = 12,
    /* The most cubes of centres that a body can touch while it settles. */
    CUBE_LIMIT = 3 * 5 * 3,
};

static const double RADIUS = (double)BODY_HALF_WIDTH / FIXED_ONE;
static const double STEP = (double)BODY_STEP_HEIGHT / FIXED_ONE;
static const double HEIGHT = (double)BODY_HEIGHT / FIXED_ONE;
static const double GENTLEST_SLIDE = 0.64; /* the cosine of 50 degrees */
static const double SLACK = 1.0 / 4096;    /* overlaps under this are left, so rest is exact */

/* Places count from the corner of a cell nearby, so they are the same anywhere in the world. */
typedef struct nearby {
    karst_pos origin;
    karst_vec3 feet;
    int count;
    facet facets[CUBE_LIMIT * KARST_CELL_TRIANGLE_LIMIT];
} nearby;

static karst_vec3 within_cell(fixed3 feet) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        feet.along[axis] &= FIXED_ONE - 1;
    return fixed3_blocks(feet);
}

/* Takes the facets from a step under the feet to `height` over them, and `reach` to each side. */
static void gather(cell_reader *reader, fixed3 feet, double reach, double height, nearby *near) {
    karst_pos origin = near->origin = karst_pos_at(fixed3_blocks(feet));
    near->feet = within_cell(feet);
    near->count = 0;
    karst_vec3 middle = vec_less(near->feet, HALF_CELL);
    karst_pos low = karst_pos_at(vec_less(middle, (karst_vec3){reach, STEP, reach}));
    karst_pos high = karst_pos_at(vec_sum(middle, (karst_vec3){reach, height, reach}));
    karst_box cells = box_shifted((karst_box){low, surface_corner(high, 7)}, origin);
    if (!surface_may_be_in(reader, cells))
        return;
    for (karst_pos at = low; at.y <= high.y; at.y++)
        for (at.z = low.z; at.z <= high.z; at.z++)
            for (at.x = low.x; at.x <= high.x; at.x++)
                near->count +=
                    surface_facets(reader, pos_plus(origin, at), vec_sum(vec_of(at), HALF_CELL),
                                   near->facets + near->count);
}

/* The highest floor within a step of the feet, or NULL. `rise` is how far above them it is. */
static const facet *find_floor(const nearby *near, double *rise) {
    const facet *highest = NULL;
    *rise = -STEP;
    for (const facet *face = near->facets; face < near->facets + near->count; face++) {
        double reach =
            face->normal.y > 0 ? facet_reach(face, near->feet, (karst_vec3){0, 1, 0}) : INFINITY;
        if (reach >= *rise && reach <= STEP) {
            *rise = reach;
            highest = face;
        }
    }
    return highest;
}

static karst_vec3 ball_over(karst_vec3 feet, int ball) {
    feet.y += STEP + (HEIGHT - RADIUS - STEP) * ball / (BALL_COUNT - 1);
    return feet;
}

/* How far the deepest ball is in the ground, and the unit vector that leads it out. */
static double find_overlap(const nearby *near, karst_vec3 *out) {
    double deepest = 0;
    for (int ball = 0; ball < BALL_COUNT; ball++) {
        karst_vec3 centre = ball_over(near->feet, ball);
        for (const facet *face = near->facets; face < near->facets + near->count; face++) {
            if (fabs(vec_dot(vec_less(centre, face->shape.corners[0]), face->normal)) >= RADIUS)
                continue;
            karst_vec3 away = vec_less(centre, facet_nearest(face, centre));
            double distance = vec_length(away);
            if (RADIUS - distance > deepest) {
                deepest = RADIUS - distance;
                *out = distance > 0 ? vec_times(away, 1 / distance) : face->normal;
            }
        }
    }
    return deepest;
}

/* Gains `depth` along `out` without rising, so that nobody climbs a wall by walking into it. */
static void push_level(nearby *near, karst_vec3 out, double depth) {
    double squared = fmax(out.x * out.x + out.z * out.z, 1.0 / 16);
    near->feet = vec_sum(near->feet, vec_times((karst_vec3){out.x, 0, out.z}, depth / squared));
}

/* False once there is nothing left to mend. */
static bool mend(nearby *near, bool *planted) {
    double rise;
    const facet *under = find_floor(near, &rise);
    bool gentle = under && under->normal.y >= GENTLEST_SLIDE;
    *planted = gentle && rise >= -SLACK;
    if (gentle && rise > 0)
        near->feet.y += rise;
    karst_vec3 out = {0};
    double depth = find_overlap(near, &out);
    if (depth > SLACK && out.y < 0 && !*planted)
        near->feet = vec_sum(near->feet, vec_times(out, depth));
    else if (depth > SLACK)
        push_level(near, out, depth);
    else if (under && !gentle && rise > SLACK)
        push_level(near, under->normal, rise * under->normal.y);
    else
        return false;
    return true;
}

stance stance_settle(cell_reader *reader, fixed3 from, fixed3 *feet) {
    nearby near;
    gather(reader, *feet, 3 * RADIUS, HEIGHT + STEP, &near);
    karst_vec3 start = near.feet;
    bool planted = false;
    for (int round = 0; mend(&near, &planted); round++)
        if (round == ROUND_LIMIT)
            return STANCE_WEDGED;
    karst_vec3 shift = vec_less(near.feet, start);
    fixed3 settled = {{feet->along[AXIS_X] + fixed_from(shift.x),
                       feet->along[AXIS_Y] + fixed_from(shift.y),
                       feet->along[AXIS_Z] + fixed_from(shift.z)}};
    /* Two places that are clear of the surface, and less than a ball apart, are on one side of it.
     */
    karst_vec3 way = vec_less(fixed3_blocks(settled), fixed3_blocks(from));
    if (fmax(vec_dot(way, way), vec_dot(shift, shift)) >= 4 * RADIUS * (RADIUS - 2 * SLACK))
        return STANCE_WEDGED;
    *feet = settled;
    return planted ? STANCE_PLANTED : STANCE_LOOSE;
}

bool stance_find_floor(cell_reader *reader, fixed3 feet, fixed *drop) {
    nearby near;
    gather(reader, feet, 0, STEP, &near);
    double rise;
    const facet *under = find_floor(&near, &rise);
    *drop = fixed_from(-rise);
    return under && under->normal.y >= GENTLEST_SLIDE;
}

bool stance_is_buried(cell_reader *reader, fixed3 feet) {
    karst_pos origin = karst_pos_at(fixed3_blocks(feet));
    if (!surface_may_be_in(reader, box_grown((karst_box){origin, origin}, 3)))
        return false;
    for (int ball = 0; ball < BALL_COUNT; ball++)
        if (surface_encloses(reader, origin, ball_over(within_cell(feet), ball)))
            return true;
    return false;
}
