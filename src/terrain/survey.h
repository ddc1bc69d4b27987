/* A relief in the making. For its kernel only. */
#pragma once

#include "terrain/row_math.h"
#include "terrain/stages.h"

/* Templates and edits need the rest. */
enum { SURVEY_SLAB_LIMIT = RELIEF_SLAB_LIMIT - 2 };

typedef struct survey {
    _Alignas(64) float heights[PLANE_FLOATS]; /* at which each sample is next asked about */
    float tops[PLANE_FLOATS];                 /* of the slabs in hand */
    const terrain *land;
    sampler *fields;
    relief *shape;
    plane_mask all;        /* the samples that are cells of the relief */
    uint32_t ground_limit; /* slabs in a pillar, leaving room for the sea */
} survey;

/* Runs what follows with `cell` as each pillar of a relief, and `i` as its sample. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names that it declares */
#define EACH_PILLAR(cell, i, shape)                                                                \
    for (size_t line = 0, i = PLANE_BORDER; line < RELIEF_SPAN;                                    \
         line++, i += PLANE_WIDTH - RELIEF_SPAN)                                                   \
        for (pillar *cell = (shape)->cells[line]; cell < (shape)->cells[line] + RELIEF_SPAN;       \
             cell++, i++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Runs what follows with `i` as each sample of a mask. */
#define EACH_SAMPLE(i, cells)                                                                      \
    for (size_t word = 0, (i) = 0; word < PLANE_ROWS; word++)                                      \
        for (uint32_t left = (cells)->rows[word];                                                  \
             left && ((i) = word * ROW_WIDTH + (size_t)__builtin_ctz(left), true);                 \
             left &= left - 1)

static inline pillar *pillar_of(const survey *work, size_t i) {
    i -= PLANE_BORDER;
    return &work->shape->cells[i / PLANE_WIDTH][i % PLANE_WIDTH];
}

static inline void mask_add(plane_mask *cells, size_t i) {
    cells->rows[i / ROW_WIDTH] |= 1U << i % ROW_WIDTH;
}

static inline bool mask_has(const plane_mask *cells, size_t i) {
    return cells->rows[i / ROW_WIDTH] >> i % ROW_WIDTH & 1;
}

/* The same for a vector of samples, as a comparison would give it. */
static inline i32v lanes_of_mask(const plane_mask *cells, size_t i) {
    return (cells->rows[i / ROW_WIDTH] >> i % ROW_WIDTH & 1U << u32v_counting(0)) != 0;
}

/* Puts every sample at one height. */
static inline void survey_level(survey *work, int32_t y) {
    for (int i = 0; i < PLANE_FLOATS; i += LANES_32)
        f32v_store(work->heights + i, f32v_all((float)y));
}

static inline void survey_narrow(survey *work, uint32_t test_index, plane_mask *cells) {
    KERNEL(sampler_kernels).narrow_sheet(work->fields, test_index, work->heights, cells);
}

static inline void close_gap_under(pillar *cell, uint32_t index) {
    cell->slabs[index].bottom = cell->slabs[index + 1].bottom;
    cell->count--;
    memmove(&cell->slabs[index + 1], &cell->slabs[index + 2],
            (cell->count - index - 1) * sizeof(slab));
}

static inline int32_t gap_under(const pillar *cell, uint32_t index) {
    return cell->slabs[index].bottom - cell->slabs[index + 1].top;
}

/* Adds ground from `top` down to 0, under all the rest. */
static inline void add_ground(const survey *work, pillar *cell, int32_t top) {
    cell->slabs[cell->count++] = (slab){.top = (uint16_t)top};
    if (cell->count <= work->ground_limit)
        return;
    uint32_t smallest = 0;
    for (uint32_t index = 1; index + 1 < cell->count; index++)
        if (gap_under(cell, index) <= gap_under(cell, smallest))
            smallest = index;
    close_gap_under(cell, smallest);
}
