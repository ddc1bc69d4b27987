/* The block in the hand, and how it moves. */
#pragma once

#include "render/render.h"

/* Starts from all zero, with an empty hand. */
typedef struct grip {
    karst_block block;
    figure shape;
    double raised;     /* 0 out of sight, and 1 in its place */
    double swing_left; /* seconds */
} grip;

void grip_swing(grip *hold);
/* A block that is no longer `wanted` dips out of sight, and that one rises. */
void grip_advance(grip *hold, const karst_blocks *blocks, karst_block wanted, double seconds);
/* All but its light. */
render_hand grip_pose(const grip *hold);
