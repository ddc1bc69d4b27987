/* The biome tints of all tiles, as patches of one texture that vertex shaders sample.
 *
 * A column of chunks has only its four corners there, at a place that follows from its position.
 * So a chunk need not wait for its tile, and a large quad agrees with the small ones beside it. */
#pragma once

#include "karst/far.h"
#include "render/pages.h"

typedef struct tints {
    gpu_texture *texture;
    page_pool patches; /* of the tiles above level 0 */
} tints;

/* The first texel of a patch. */
typedef struct tint_patch {
    uint16_t x, y;
} tint_patch;

/* Starts from all zero, and is to be freed even if it fails. */
bool tints_init(tints *atlas, gpu *device, karst_error *error);
void tints_free(tints *atlas);

tint_patch tints_of_column(int32_t x, int32_t z);
/* Past some 15,000 tiles, more are left untinted. */
tint_patch tints_add(tints *atlas, karst_tile_pos pos, const karst_far_mesh *mesh);
void tints_remove(tints *atlas, tint_patch patch);
