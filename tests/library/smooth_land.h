/* Smooth terrains with known shapes, and ways to measure their ground. */
#pragma once

#include "library/playground.h"

/* Its surface is at y = GROUND_LEVEL where x is 0.5, and rises by `slope` for each block east. */
playground *slope_create(float slope, const char *path);
/* The y of the highest of the mesher's triangles over a point, in the chunks around `near_y`. */
double drawn_height(const playground *game, double x, double near_y, double z);
/* What the mesher's triangles enclose in some chunks, which must hold whole shapes. */
double drawn_volume(const playground *game, karst_chunk_pos low, karst_chunk_pos high);
