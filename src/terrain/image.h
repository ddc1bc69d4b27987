/* A recipe's image as a smooth field, at any level. */
#pragma once

#include "karst/recipe.h"
#include "terrain/range.h"
#include "terrain/rows.h"

enum { IMAGE_LAYER_LIMIT = 15 };
_Static_assert(KARST_IMAGE_SIDE_LIMIT == 1 << (IMAGE_LAYER_LIMIT - 1), "the last is one pixel");

typedef struct image_layer {
    uint16_t *samples;
    int32_t width, height;
} image_layer;

typedef struct image {
    image_layer layers[IMAGE_LAYER_LIMIT]; /* each half the size of the one before */
    int32_t layer_count;
    float scale, low, high;
    float darkest;  /* sample, to which the land falls beyond the edge */
    float apron;    /* the blocks over which it does so */
    float steepest; /* bound on the rise in a block, along x or z */
} image;

/* Fills a zeroed image, which then owns `samples`: those of `source`, from the heap. False when
 * memory runs out; it must be cleared either way. */
bool image_prepare(const karst_allocator *heap, image *land, const karst_image *source,
                   uint16_t *samples);
void image_clear(image *land);

void image_fill_plane(const image *land, plane_grid grid, float *plane);
/* At full detail. */
float image_at(const image *land, int32_t x, int32_t z);
/* Bounds at every block, from the range of the samples of one level round them. */
range image_range(const image *land, range sampled, int32_t level);

/* The stored form of the samples. The caller frees it. NULL when memory runs out. */
uint8_t *image_pack(const karst_allocator *heap, const karst_image *source, size_t *size);
/* `shape` gives the width and the height. The caller frees the samples. */
uint16_t *image_unpack(const karst_allocator *heap, const karst_image *shape, const uint8_t *bytes,
                       size_t size, karst_error *error);
