/* Fields at a few points anywhere in the world, at full detail. They have the same bits as they do
 * in a column, and each is worked out only once something needs it. */
#pragma once

#include "terrain/sampler.h"

enum { PROBE_LIMIT = ROW_WIDTH };

/* Bit i stands for a probe's point i. */
typedef uint32_t point_set;

typedef struct probe_row {
    _Alignas(64) float values[PROBE_LIMIT];
    float low[PROBE_LIMIT], high[PROBE_LIMIT]; /* bounds, over some layers under each point */
    uint64_t valued, bounded;                  /* the moments at which those held */
} probe_row;

typedef struct probe {
    _Alignas(64) int32_t x[PROBE_LIMIT];
    int32_t y[PROBE_LIMIT], z[PROBE_LIMIT];
    point_set live; /* the points that matter; callers may take some out */
    /* Every change is a new moment. These are the latest, and the last at which x or z changed. */
    uint64_t now, placed;
    const sampler *fields;
    const struct probe_kernels *kernels;
    struct probe *aside; /* for the points that a slope is measured between */
    probe_row rows[];    /* by field */
} probe;

typedef struct probe_kernels {
    /* Valid until the probe moves. */
    const float *(*values)(probe *points, karst_field field);
    /* The live points at which a field is negative. */
    point_set (*negative)(probe *points, karst_field field);
    /* Lowers each live point to the first cell, its own included, at which a field is negative, or
     * at which it is not. Returns those that met one no lower than `floor`. */
    point_set (*descend)(probe *points, karst_field field, bool negative, int32_t floor);
} probe_kernels;

KERNEL_DECLARE(const probe_kernels, probe_kernels);

/* NULL when memory runs out. */
probe *probe_create(const sampler *fields, karst_simd simd);
/* Takes NULL too. */
void probe_destroy(probe *points);

/* Makes from 1 to PROBE_LIMIT points live. */
void probe_place(probe *points, const karst_pos *cells, size_t count);
void probe_raise(probe *points, int32_t rise);
/* The live points whose y is at least `min` and under `below`. */
point_set probe_between(const probe *points, int32_t min, int32_t below);
