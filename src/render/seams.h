/* Pixels that lie on the very edge of a triangle, where the sieve cannot tell if it covers them.
 * Once the triangle across that edge has come too, one of the two surely does. */
#pragma once

#include <stdint.h>

enum { SEAM_SLOT_BITS = 11 };

typedef struct seam {
    int32_t x, y;
    float from[2], to[2]; /* the ends of the edge, on the picture */
    float nearness;       /* the least that its triangle may have there */
} seam;

/* One that is pushed out of its slot only hides less. */
typedef struct seams {
    seam slots[1 << SEAM_SLOT_BITS];
} seams;

void seams_clear(seams *open);
/* Returns the nearness that its pixel is now sure to have, or 0. */
float seams_add(seams *open, seam side);
