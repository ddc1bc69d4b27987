/* Where the vertex shaders put the corners of quads: one quad in each lane of a vector. */
#pragma once

#include "render/sieve_lanes.h"
#include "render/sieve_pass.h"

/* Over `w`, `x` and `y` are pixels from the middle of the picture, to the right and up. */
typedef struct outline_corner {
    f32v x, y, w;
} outline_corner;

typedef struct outlines {
    outline_corner corners[4]; /* anticlockwise from the front */
    u32v vertices[4];          /* of smooth quads, as shaders with SHARED number them */
    i32v solid;                /* it is drawn on every pixel inside, and is no mere bound */
    i32v unknown;              /* its corners mean nothing */
} outlines;

void KERNEL(outline_quads)(const sieve_pass *pass, u32v quads, outlines *found);
