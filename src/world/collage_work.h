/* What a collage shares with its kernel. */
#pragma once

#include "base/simd.h"
#include "world/collage.h"

typedef void collage_adder(collage *work, karst_box part, const chunk *source, karst_pos from);

/* The rows of one part are packed end to end, so that loops over them are long and plain. */
struct collage {
    chunk_builder builder;
    chunk_mask taken[CHUNK_PLANE_LIMIT];     /* indices into the source's palette */
    chunk_mask given[CHUNK_PLANE_LIMIT];     /* and into the builder's */
    chunk_mask sifted[CHUNK_PLANE_LIMIT][2]; /* cells by their indices' higher bits */
    chunk_mask inside;
    uint32_t given_planes; /* a bit for each that is in use */
    int row_count;
    const chunk *source;
    collage_adder *add;
};

KERNEL_DECLARE(collage_adder, collage_add);
