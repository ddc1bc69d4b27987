/* A template, turned one way, as rows of bits to write and as an outline to see from afar. */
#pragma once

#include "base/memory.h"
#include "base/space.h"
#include "karst/recipe.h"
#include "voxel/blocks.h"

/* The cells that take one block, among 32 of a row. */
typedef struct stamp_row {
    uint32_t cells;
    int16_t y, z; /* from the site */
    karst_block block;
    uint8_t replaces;
    uint8_t stretch; /* bit 0 is 32 times this from the west of the stamp's box */
} stamp_row;

/* The highest block of one of a stamp's pillars. */
typedef struct peak {
    uint16_t height; /* over the site; 0 if nothing there shows */
    karst_block block;
} peak;

typedef struct stamp {
    karst_pos min, max;        /* its box, from the site, with the foundation. Both are included */
    LIST(stamp_row) rows;      /* from the bottom up */
    peak *peaks;               /* row by row from the north */
    int32_t area, mean_height; /* of the peaks that show */
    karst_block crown;         /* the commonest of their blocks */
    int32_t crown_bottom;      /* the lowest y of that block, from the site */
    karst_block bulk;          /* the commonest of all its blocks but air */
    karst_block stem;          /* the block on the site */
} stamp;

/* Fills a zeroed stamp, turned clockwise as seen from above. It must be cleared either way. */
bool stamp_compile(stamp *made, const karst_template *source, int quarter_turns,
                   karst_blocks *blocks, karst_error *error);
void stamp_clear(stamp *made);

/* The first row that is at least that high over the site, or the count of rows. */
size_t stamp_first_row(const stamp *shape, int32_t y);

static inline int32_t stamp_width(const stamp *shape) {
    return max_i32(shape->max.x - shape->min.x, shape->max.z - shape->min.z) + 1;
}

/* x and z count from the site, and must be in the box. */
static inline peak *stamp_peak(const stamp *shape, int32_t x, int32_t z) {
    return &shape->peaks[(z - shape->min.z) * (shape->max.x - shape->min.x + 1) + x - shape->min.x];
}
