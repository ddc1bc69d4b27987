/* The triangles of one cell, for each way that its corners can be inside. */
#pragma once

#include "karst/smooth.h"
#include "mesh/normal.h"

/* Corner (x, y, z) is y * 4 + z * 2 + x, and a case has a bit for each corner that is inside.
 * A corner owns the vertices on up to four edges that lead up from it: its slots. */
enum { TETRA_CASE_COUNT = 256, TETRA_SLOTS = 4, TETRA_CENTRE_SLOT = 3 };

/* A letter for each vertex of each triangle, counting corner * 4 + slot from 'A'. */
extern const char *const TETRA_CASES[TETRA_CASE_COUNT];

static inline uint32_t letter_corner(char letter) {
    return (uint32_t)(letter - 'A') / TETRA_SLOTS;
}

static inline uint32_t letter_slot(char letter) {
    return (uint32_t)(letter - 'A') % TETRA_SLOTS;
}

/* The corner that a slot of corner 0 leads to. */
static inline uint32_t slot_direction(uint32_t slot) {
    return slot == TETRA_CENTRE_SLOT ? 7 : 1U << slot;
}

/* NaN becomes `most`. */
static inline f32v f32v_limited(f32v value, float least, float most) {
    value = f32v_choose(value < most, value, (f32v){0} + most);
    return f32v_choose(value > least, value, (f32v){0} + least);
}

/* How many steps along an edge the density crosses zero. It is never at either end, where the
 * vertices of several edges would meet. */
static inline i32v crossing_steps(f32v from, f32v to) {
    const float huge = 1e37F;
    from = f32v_limited(from, -huge, huge);
    to = f32v_limited(to, -huge, huge);
    f32v steps = from / (from - to) * (float)KARST_SMOOTH_STEPS + 0.5F;
    return __builtin_convertvector(f32v_limited(steps, 1, KARST_SMOOTH_STEPS - 1), i32v);
}
