/* The world as the sim sees it: cells and what they mean, one by one or a layer at a time. */
#pragma once

#include "world/access.h"

typedef enum trait {
    TRAIT_AIR = 1 << 0,
    TRAIT_WATER = 1 << 1,
    TRAIT_LAVA = 1 << 2,
    TRAIT_FLOWING = 1 << 3, /* fluid that is not a source */
    TRAIT_SOLID = 1 << 4,   /* stops players */
    TRAIT_SUPPORTS = 1 << 5,
    TRAIT_NEEDS_SUPPORT = 1 << 6,
    TRAIT_FLUID = TRAIT_WATER | TRAIT_LAVA,
    TRAIT_OPEN = TRAIT_AIR | TRAIT_FLUID, /* blocks and fluids may take its place */
} trait;

typedef struct cell {
    karst_block block;
    uint8_t traits;
    uint8_t fluid_level;
} cell;

static inline cell cell_of_block(const karst_blocks *blocks, karst_block block) {
    const karst_block_def *def = &block_info_of(blocks, block)->def;
    unsigned traits = block == KARST_AIR ? TRAIT_AIR : 0;
    if (def->fluid != KARST_FLUID_NONE)
        traits |= (def->fluid == KARST_FLUID_WATER ? TRAIT_WATER : TRAIT_LAVA) |
                  (def->fluid_level ? TRAIT_FLOWING : 0);
    if (!def->passable)
        traits |= TRAIT_SOLID | (def->model ? 0 : TRAIT_SUPPORTS);
    if (def->needs_support)
        traits |= TRAIT_NEEDS_SUPPORT;
    return (cell){block, (uint8_t)traits, def->fluid_level};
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
    karst_pos last = reader->last_cell;
    if (!reader->last_chunk ||
        ((pos.x ^ last.x) | (pos.y ^ last.y) | (pos.z ^ last.z)) >> CHUNK_SHIFT)
        return read_cell_elsewhere(reader, pos);
    return cell_of_block(reader->blocks, chunk_get(reader->last_chunk, cell_index(pos)));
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
/* The footprint of a box that lies within one chunk. */
layer layer_of_box(karst_box box);

/* Returning false stops the visit, which then fails. */
typedef bool part_visitor(void *context, karst_box part);
/* Visits the cells in and around a box that are in the world, a chunk at a time. */
bool visit_surroundings(karst_box box, part_visitor *visit, void *context);
