/* Finds the very quads that show in a picture, by drawing their depths.
 *
 * A software renderer spends thirty times as long on a hidden quad as this does, and most of those
 * that were chosen are hidden or fall between pixels. A graphics card is faster without it. */
#pragma once

#include "render/batches.h"

/* Starts from all zero. */
typedef struct sieve {
    scratch nearness;
} sieve;

typedef struct sieve_rules {
    const arena *store; /* with its copies */
    const lens *view;
    const float *solid_pixels; /* as in looks */
    bool every_range;          /* as in batch_rules */
    karst_simd simd;
} sieve_rules;

void sieve_free(sieve *self);
/* Lists what shows of each batch but the blended one. */
bool sieve_sift(sieve *self, batches *draws, sieve_rules rules, karst_error *error);
