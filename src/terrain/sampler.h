/* Runs a program over one column or far tile at a time: on bounds first, and on samples where they
 * fail. */
#pragma once

#include "karst/far.h"
#include "terrain/noise.h"
#include "terrain/program.h"
#include "voxel/chunk.h"

typedef struct sampled_noise {
    karst_noise *noise;
    range bands[BAND_COUNT]; /* of the box at `corner`, once `bounded` */
    karst_pos corner;
    bool bounded;
} sampled_noise;

/* A step, with its rows found. Each input moves on by `z_strides` from one tile to the next. */
typedef struct pass {
    const step *what;
    row_source in[3];
    size_t z_strides[3];
    float *out;
} pass;

typedef struct sampler {
    const program *code;
    karst_pos origin; /* of the column or tile */
    plane_grid grid;
    sampled_noise *noises;
    float *planes, *tiles; /* a tile has room for a plane */
    float *highs;          /* the upper bounds, while `tiles` has the lower ones */
    float *constants;      /* a row for each field, for when its bounds leave it one value */
    pass *passes;          /* room for one for each field */
    bool uniform[KARST_FIELD_LIMIT + 1]; /* a plane has one value, which is in `constants` */
    range ranges[KARST_FIELD_LIMIT + 1]; /* over the column, or over the layers last judged */
} sampler;

/* Fills a zeroed sampler. False when memory runs out; it must be cleared either way. */
bool sampler_prepare(sampler *fields, const program *code, uint64_t seed, karst_simd simd);
void sampler_clear(sampler *fields);

typedef enum verdict { NOWHERE, SOMEWHERE, EVERYWHERE } verdict;

/* Where a test can hold from one y to another, in the column and one cell round it. It leaves
 * the bounds of the fields that it read in `ranges`. */
verdict sampler_judge(sampler *fields, uint32_t test_index, int32_t low_y, int32_t high_y);
/* The same for one band of a chunk-sized box, from closer bounds on 3D noise. Takes TEST_LESS. */
verdict sampler_judge_band(sampler *fields, const test *asked, karst_pos corner, int band);

/* Of the field of a test that does not depend on y, over the tile and one cell round it. */
static inline range sampler_plane_range(const sampler *fields, uint32_t test_index) {
    return fields->ranges[fields->code->tests.items[test_index].value.field];
}

/* The highest of some strata, each of `height` layers, in which a test can hold, or else -1. */
int32_t sampler_highest(sampler *fields, uint32_t test_index, int32_t height, int32_t first,
                        int32_t count);
/* Makes the bounds of planes hold at every block of the tile, and not only at its samples. It
 * may be called once for each tile. */
void sampler_widen(sampler *fields);

/* Where a test is in doubt, at each sample of a plane. These are whole numbers. */
typedef struct window {
    _Alignas(64) float holds_below[PLANE_FLOATS];
    float fails_from[PLANE_FLOATS];
} window;

/* Where a chunk's rows are written. */
typedef struct row_sink {
    float *first;
    size_t y_stride, z_stride;
} row_sink;

typedef struct sampler_kernels {
    /* Moves to a tile, and works out its planes at the centres of its cells. */
    void (*enter)(sampler *fields, karst_tile_pos pos);
    /* Keeps the samples of a plane where a test holds, each at its own height. */
    void (*narrow_sheet)(sampler *fields, uint32_t test_index, const float *heights,
                         plane_mask *cells);
    /* Closest for `y - height`, even if the height has 3D noise in it, and for minima and maxima
     * of that. */
    void (*find_window)(sampler *fields, uint32_t test_index, window *found);
    /* The field of a test that does not depend on y. */
    row_source (*plane)(const sampler *fields, uint32_t test_index);
    /* Keeps the cells where a test holds, at level 0. The box is at most one cell aside from the
     * column. */
    void (*narrow)(sampler *fields, uint32_t test_index, karst_pos corner, chunk_mask *cells);
    /* Writes a TEST_LESS's value less its limit, for `count` layers of one of the column's chunks.
     */
    void (*sample)(sampler *fields, uint32_t test_index, karst_pos corner, size_t first,
                   size_t count, row_sink out);
} sampler_kernels;

KERNEL_DECLARE(const sampler_kernels, sampler_kernels);
