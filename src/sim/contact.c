#include "sim/contact.h"

/* Overlaps under this do not count, so a box at rest slides over the seams of its floor. It is far
 * above the rounding of a place at the edge of the world. */
static const double SLACK = 1.0 / 65536;
static const double STILL = 1e-12; /* what rounding leaves of a motion along a surface */
static const karst_vec3 AXES[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

/* When the two shapes overlap along all the axes so far. */
typedef struct meeting {
    double entry, exit;
    contact touch;
    double least_depth; /* at the start */
    karst_vec3 way_out;
} meeting;

static const meeting ALWAYS = {-INFINITY, INFINITY, .least_depth = INFINITY};

/* The obstacle runs from `low` to `high` along a unit vector. False if that keeps them apart. */
static bool narrow(meeting *both, const mover *box, karst_vec3 axis, double low, double high) {
    double radius = vec_dot(box->half_size, (karst_vec3){fabs(axis.x), fabs(axis.y), fabs(axis.z)});
    double at = vec_dot(box->centre, axis), speed = vec_dot(box->motion, axis);
    double past_low = at + radius - low, past_high = high - (at - radius);
    if (fmin(past_low, past_high) < both->least_depth) {
        both->least_depth = fmin(past_low, past_high);
        both->way_out = vec_times(axis, past_low < past_high ? -1 : 1);
    }
    if (fabs(speed) <= STILL)
        return fmin(past_low, past_high) > SLACK;
    double ahead = -(speed > 0 ? past_low : past_high), rest = speed > 0 ? past_high : past_low;
    double entry = (ahead + SLACK) / fabs(speed);
    if (entry > both->entry) {
        both->entry = entry;
        both->touch = (contact){fmax(ahead, 0) / fabs(speed), vec_times(axis, speed > 0 ? -1 : 1)};
    }
    both->exit = fmin(both->exit, (rest - SLACK) / fabs(speed));
    return both->entry < both->exit && both->entry <= 1 && both->exit > 0;
}

static void conclude(const meeting *both, const mover *box, contact *first) {
    contact found = both->touch;
    if (both->entry < 0) {
        if (vec_dot(box->motion, both->way_out) >= -STILL)
            return;
        found = (contact){0, both->way_out};
    }
    if (found.time < first->time)
        *first = found;
}

void contact_with_box(const mover *box, karst_vec3 low, karst_vec3 high, contact *first) {
    meeting both = ALWAYS;
    for (int i = 0; i < 3; i++)
        if (!narrow(&both, box, AXES[i], vec_dot(low, AXES[i]), vec_dot(high, AXES[i])))
            return;
    conclude(&both, box, first);
}

static bool narrow_by_facet(meeting *both, const mover *box, const facet *face, karst_vec3 axis) {
    double length = vec_length(axis);
    if (length < 1e-6)
        return true;
    axis = vec_times(axis, 1 / length);
    const karst_vec3 *at = face->shape.corners;
    double a = vec_dot(at[0], axis), b = vec_dot(at[1], axis), c = vec_dot(at[2], axis);
    return narrow(both, box, axis, fmin(a, fmin(b, c)), fmax(a, fmax(b, c)));
}

void contact_with_facet(const mover *box, const facet *face, contact *first) {
    meeting both = ALWAYS;
    /* From behind it is no obstacle, so that what has been buried can get out. */
    if (vec_dot(box->motion, face->normal) >= -STILL ||
        !narrow_by_facet(&both, box, face, face->normal))
        return;
    const karst_vec3 *at = face->shape.corners;
    for (int i = 0; i < 3; i++) {
        if (!narrow_by_facet(&both, box, face, AXES[i]))
            return;
        for (int edge = 0; edge < 3; edge++)
            if (!narrow_by_facet(&both, box, face,
                                 vec_cross(AXES[i], vec_less(at[(edge + 1) % 3], at[edge]))))
                return;
    }
    conclude(&both, box, first);
}
