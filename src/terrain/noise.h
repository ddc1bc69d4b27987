/* Perlin noise, folded one axis at a time: x, then z, then y. That order defines its bits. */
#pragma once

#include "base/simd.h"
#include "karst/noise.h"
#include "terrain/range.h"
#include "terrain/rows.h"

enum {
    /* Places on a lattice are fixed-point numbers, so noise is as exact far out as near 0. */
    LATTICE_FRACTION_BITS = 24,
    /* The most lattice points that the samples along one axis can lie among. */
    LATTICE_POINT_LIMIT = PLANE_WIDTH + 1,
};

/* What rounding can add to a noise, with room to spare. */
#define NOISE_ROUNDING 1e-4F
#define NOISE_RANGE ((range){-1 - NOISE_ROUNDING, 1 + NOISE_ROUNDING})
/* To come within rounding of 1 in 3D, eight gradients must all point one way: a chance in 10^30. So
 * a density such as `1 - noise` is known to be open, and its sky is never sampled. */
#define SOLID_NOISE_RANGE ((range){-1, 1})

/* Where an octave's samples lie along one axis, and how each weighs the points on either side. */
typedef struct lattice_axis {
    _Alignas(64) float fade[PLANE_WIDTH]; /* of the difference in value */
    float leaving[PLANE_WIDTH];           /* of the slope at the point before */
    float arriving[PLANE_WIDTH];          /* of the slope at the point after */
    int32_t cells[PLANE_WIDTH];           /* the point before, counted from `first` */
    uint32_t first;
    int32_t point_count;
} lattice_axis;

/* The noise and its slopes along one line of the lattice that runs in x. */
typedef struct lattice_line {
    _Alignas(64) float value[ROW_WIDTH];
    float slope_y[ROW_WIDTH], slope_z[ROW_WIDTH];
} lattice_line;

/* One octave of 3D noise over one chunk, with x folded in. */
typedef struct lattice {
    lattice_axis y, z;
    row_set layers[LATTICE_POINT_LIMIT]; /* those in each cell along y */
    karst_pos corner;
    bool folded;
    lattice_line lines[]; /* in (z, y) order */
} lattice;

/* One level of a lattice over a plane, folded in x and z wherever a vector of samples has needed
 * it. */
typedef struct sheet_level {
    _Alignas(64) float value[PLANE_FLOATS];
    float slope[PLANE_FLOATS];
} sheet_level;

enum { SHEET_LEVELS = 16 };

/* One octave of 3D noise over a plane. Levels count from y = 0, and share room when they are
 * SHEET_LEVELS apart. */
typedef struct lattice_sheet {
    sheet_level levels[SHEET_LEVELS];
    uint16_t held[PLANE_FLOATS / 4][SHEET_LEVELS]; /* for each vector: which level, plus one */
    lattice_axis x, z;
    plane_grid grid;
    bool laid;
} lattice_sheet;

typedef struct octave {
    uint64_t offset[3]; /* where block 0 lies; random, so that no two octaves' zeros line up */
    uint32_t step[3];   /* from one block to the next */
    float amplitude;    /* the most that it gives */
    float gradient;     /* the length of gradient that makes it so */
    bool lasting;       /* it never fades, however wide the cells */
    lattice *latest;    /* these two in 3D only */
    lattice_sheet *sheet;
} octave;

typedef struct noise_kernels {
    void (*grid)(karst_noise *noise, karst_pos corner, float *values);
    /* 2D noise over a plane. */
    void (*plane)(const karst_noise *noise, plane_grid grid, float *plane);
    /* 3D noise over a plane whose samples each have a height, from 0 up. Those that are not
     * wanted may be given any value in its range. */
    void (*sheet)(karst_noise *noise, plane_grid grid, const float *heights,
                  const plane_mask *wanted, float *plane);
    /* 3D noise over some rows of a tile, in the chunk-sized box that starts at `corner`. */
    void (*tile)(karst_noise *noise, karst_pos corner, size_t z, row_set layers, float *tile);
    /* Bounds on 3D noise in each band of such a box. */
    void (*bound)(karst_noise *noise, karst_pos corner, range bands[BAND_COUNT]);
    /* Either kind at a row of points, given by axis. Those not in `wanted` may be given 0. */
    void (*points)(const karst_noise *noise, const int32_t *const axes[3], uint32_t wanted,
                   float *row);
} noise_kernels;

KERNEL_DECLARE(const noise_kernels, noise_kernels);

/* The sum of its octaves, or if it is ridged, 1 less the magnitude of each. */
struct karst_noise {
    const noise_kernels *kernels;
    int dimensions;
    bool ridged;
    uint32_t octave_count;
    octave octaves[KARST_OCTAVE_LIMIT];
};

bool noise_check(const karst_noise_def *def, int dimensions, karst_error *error);

/* How much of an octave shows in cells of 2^level blocks: all of it if its wavelength is two cells,
 * and none if it is one. Its mean stands in for the rest. */
float octave_resolved(const octave *wave, int32_t level);
/* That, or all of a lasting octave. */
float octave_share(const octave *wave, int32_t level);
/* What those means add to a noise. */
float noise_hidden_mean(const karst_noise *noise, int32_t level);
/* Of its samples: only one value, once every octave has faded. */
range noise_range_at(const karst_noise *noise, int32_t level);
/* How far 2D noise, at any block, can lie outside the range of the samples round it. */
float noise_hidden_reach(const karst_noise *noise, int32_t level);
/* How far an octave can stray from samples this far apart along two axes, in lattice cells. */
float octave_straying(const octave *wave, float first, float second);

static inline float lattice_cells(uint32_t step, int32_t blocks) {
    return (float)step * (float)blocks / (1 << LATTICE_FRACTION_BITS);
}

static inline uint32_t noise_octave_count(const karst_noise_def *def) {
    return def->octaves ? def->octaves : 1;
}
