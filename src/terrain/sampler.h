/* Runs a program over one column at a time: on bounds first, and on samples where they fail. */
#pragma once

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
    karst_pos origin; /* of the column */
    sampled_noise *noises;
    float *planes, *tiles;
    float *constants; /* a row for each field, for when its bounds leave it one value */
    pass *passes;     /* room for one for each field */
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

typedef struct sampler_kernels {
    /* Moves to a column, and works out its planes. */
    void (*enter)(sampler *fields, column_pos pos);
    /* Keeps the cells where a test holds. The box is at most one cell aside from the column. */
    void (*narrow)(sampler *fields, uint32_t test_index, karst_pos corner, chunk_mask *cells);
} sampler_kernels;

KERNEL_DECLARE(const sampler_kernels, sampler_kernels);
