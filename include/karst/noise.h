/* Perlin noise over grids: the same noise, from the same code, that terrain is made of. */
#ifndef KARST_NOISE_H
#define KARST_NOISE_H

#include "karst/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    KARST_OCTAVE_LIMIT = 16,
    KARST_WAVELENGTH_LIMIT = 1 << 24, /* and no octave's wavelength may be under 1 */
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

#ifdef __cplusplus
}
#endif
#endif
