/* How a script leans, moves and turns a model or one of its boxes. */
#pragma once

#include "pack/table.h"

enum { CELL = 16 }; /* scripts measure in texels */

#define PLACEMENT_KEYS "tilt", "pivot", "move", "pitch", "turn"

typedef struct placement {
    float axes[3][3]; /* where a step along x, y and z leads */
    float origin[3];
} placement;

placement placement_read(const table *from);
placement placement_join(const placement *first, const placement *then);
/* From texels to cells. */
void placement_apply(const placement *how, const float point[3], float placed[3]);
/* The direction that is nearest to where this one ends up. */
karst_face placement_face(const placement *how, karst_face face);
