/* The world as the sim sees it: cells and what they mean, one by one or a layer at a time. */
#pragma once

#include "common/geometry.h"
#include "world/access.h"

typedef enum trait {
    TRAIT_AIR = 1 << 0,
    TRAIT_WATER = 1 << 1,
    TRAIT_LAVA = 1 << 2,
    TRAIT_FLOWING = 1 << 3, /* fluid that is not a source */
    TRAIT_SOLID = 1 << 4,   /* stops players */
    TRAIT_EMPTY = 1 << 5,   /* air, or fluid that stands in no block */
    TRAIT_OPEN = 1 << 6,    /* fluids and falling blocks may take its place: empty, or grass */
    TRAIT_REACTS = 1 << 7,  /* to a change beside it */
    TRAIT_FALLS = 1 << 8,
    TRAIT_FLUID = TRAIT_WATER | TRAIT_LAVA,
} trait;

/* Bits by karst_form. */
enum {
    JOINTED_FORMS = 1 << KARST_FORM_STAIRS | 1 << KARST_FORM_GATE | 1 << KARST_FORM_FENCE |
                    1 << KARST_FORM_WALL | 1 << KARST_FORM_PANE,
    PAIRED_FORMS = 1 << KARST_FORM_DOOR | 1 << KARST_FORM_BED | 1 << KARST_FORM_TALL,
};

typedef struct cell {
    karst_block block;
    uint16_t traits;
    uint8_t fluid_level;
} cell;

static inline cell cell_of_block(const karst_blocks *blocks, karst_block block) {
    const karst_block_def *def = &block_info_of(blocks, block)->def;
    unsigned traits = block == KARST_AIR ? TRAIT_AIR | TRAIT_EMPTY | TRAIT_OPEN : 0;
    if (def->fluid != KARST_FLUID_NONE)
        traits |= (def->fluid == KARST_FLUID_WATER ? TRAIT_WATER : TRAIT_LAVA) |
                  (def->fluid_level ? TRAIT_FLOWING : 0) |
                  (def->model ? 0 : TRAIT_EMPTY | TRAIT_OPEN);
    else if (def->replaceable && def->form == KARST_FORM_PLAIN)
        traits |= TRAIT_OPEN;
    if (def->needs_support || (JOINTED_FORMS | PAIRED_FORMS) >> def->form & 1)
        traits |= TRAIT_REACTS;
    traits |= (def->passable ? 0 : TRAIT_SOLID) | (def->falls ? TRAIT_FALLS : 0);
    return (cell){block, (uint16_t)traits, def->fluid_level};
}

/* Whether a block is solid over the whole of one side: others lean on it and join it, and the water
 * that stands in it stays in. */
static inline bool has_firm_side(const karst_blocks *blocks, karst_block block, karst_face side) {
    const block_info *info = block_info_of(blocks, block);
    return !info->def.passable && info->covered_sides >> side & 1;
}

static inline bool share_a_chunk(karst_pos a, karst_pos b) {
    return ((a.x ^ b.x) | (a.y ^ b.y) | (a.z ^ b.z)) >> CHUNK_SHIFT == 0;
}

static inline bool cell_is_source(cell seen) {
    return (seen.traits & TRAIT_FLUID) && !(seen.traits & TRAIT_FLOWING);
}

/* Remembers a column, so start a new one after anything else edits, loads or updates the world. */
typedef struct cell_reader {
    karst_world *world;
    const karst_blocks *blocks;
    bool waits;
    karst_error *error;
    /* A column could not be had, and read as air. In a reader that waits, the error says why. */
    bool incomplete;
    column_pos last_pos;
    const column *last;
    karst_pos last_cell;
    const chunk *last_chunk; /* holds last_cell; may be NULL */
} cell_reader;

cell_reader reader_start(karst_world *world, bool waits, karst_error *error);

static inline bool reader_failed(const cell_reader *reader) {
    return reader->waits && reader->incomplete;
}

/* Borrowed until the next read. NULL if it could not be had. */
const column *read_column(cell_reader *reader, column_pos pos);
/* Borrowed until the next read. Air outside the world. */
const chunk *read_chunk(cell_reader *reader, karst_pos pos);
cell read_cell_elsewhere(cell_reader *reader, karst_pos pos);

/* The world's floor and its four sides read as a solid that is no block. */
static inline cell read_cell(cell_reader *reader, karst_pos pos) {
    if (!reader->last_chunk || !share_a_chunk(pos, reader->last_cell))
        return read_cell_elsewhere(reader, pos);
    return cell_of_block(reader->blocks, chunk_get(reader->last_chunk, cell_index(pos)));
}

#define OVERREACH 0.5 /* blocks that a fence's box may rise above its cell */

/* What has boxes that stop a body in that cell, or NULL. Smooth ground has facets instead. */
static inline const karst_block_def *read_solid(cell_reader *reader, karst_pos pos) {
    cell seen = read_cell(reader, pos);
    const block_info *info = block_info_of(reader->blocks, seen.block);
    return seen.traits & TRAIT_SOLID && !info->smooth ? &info->def : NULL;
}

/* The height of the surface within a cell that holds fluid. */
double fluid_height(cell_reader *reader, karst_pos pos, cell seen);

/* One bit for each cell at one height of a chunk: bit x of rows[z]. */
typedef struct layer {
    uint32_t rows[CHUNK_SIZE];
} layer;

/* Every trait that the chunk may hold. */
unsigned chunk_traits(const karst_blocks *blocks, const chunk *cells);
/* The cells at height y that have any of the traits. */
layer layer_with(const karst_blocks *blocks, const chunk *cells, int32_t y, unsigned traits);
/* The same among some cells. It costs by the blocks that they hold, however long the palette. */
layer layer_among(const karst_blocks *blocks, const chunk *cells, int32_t y, unsigned traits,
                  layer asked);
layer layer_of_block(const chunk *cells, int32_t y, karst_block block);
layer layer_of_mask(const chunk_mask *mask, int32_t y);
/* The cells whose neighbour on a level side is set, in their own chunk or in the one beyond. */
layer layer_beside(const layer *own, const layer *beyond, karst_face side);
/* The footprint of a box that lies within one chunk. */
layer layer_of_box(karst_box box);
/* Leaves only the cells that are `inside`, and tells whether there are any. */
bool layer_clip(layer *cells, const layer *inside);

/* The outermost layer of a box on one side. */
karst_box box_side(karst_box box, karst_face side);
/* Within an edit. One cell takes a quicker way than a fill. */
bool put_box(karst_world *world, karst_box box, karst_block block, karst_error *error);

/* Returning false stops the visit, which then fails. */
typedef bool part_visitor(void *context, karst_box part);
/* Visits the cells of a box that are in the world, a chunk at a time. There must be some. */
bool visit_parts(karst_box box, part_visitor *visit, void *context);
