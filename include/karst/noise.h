/* Perlin noise over grids: the same noise, from the same code, that terrain is made of. */
#ifndef KARST_NOISE_H
#define KARST_NOISE_H

#include "karst/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    KARST_OCTAVE_LIMIT = 16,
    KARST_WAVELENGTH_MIN = 2, /* of every octave */
    KARST_WAVELENGTH_MAX = 1 << 20,
    KARST_NOISE_GRID = KARST_CHUNK_SIZE,
};

/* A weighted mean of octaves of Perlin noise, from -1 to 1. One octave is mostly within 0.5 of 0.
 */
typedef struct karst_noise_def {
    float wavelength[3]; /* blocks between lattice points along x, y and z; 2D noise ignores y */
    uint32_t octaves;    /* 0 means 1 */
    float lacunarity;    /* how many times finer each octave is, 1 to 16; 0 means 2 */
    float gain;          /* how many times heavier each octave is, up to 4; 0 means 0.5 */
    bool ridged;         /* each octave n counts as 1 - 2|n|, which has sharp crests at 1 */
    uint32_t salt;       /* noises with different salts are unrelated */
} karst_noise_def;

/* For one thread at a time. A place has the same value in every grid that holds it, on any CPU. */
typedef struct karst_noise karst_noise;

/* `dimensions` is 2 or 3. */
karst_noise *karst_noise_create(const karst_allocator *allocator, const karst_noise_def *def,
                                int dimensions, uint64_t seed, karst_simd simd, karst_error *error);
/* Takes NULL too. */
void karst_noise_destroy(karst_noise *noise);

/* Samples KARST_NOISE_GRID blocks along each axis, up from `corner`, which may be anywhere. Writes
 * 32 * 32 values in (z, x) order for 2D noise, and 32 * 32 * 32 in (y, z, x) order for 3D. */
void karst_noise_grid(karst_noise *noise, karst_pos corner, float *values);

#ifdef __cplusplus
}
#endif
#endif
