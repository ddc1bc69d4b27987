/* Finds the very quads that show in a picture, by drawing their depths.
 *
 * Most of those that were chosen are hidden or fall between pixels, and a software renderer spends
 * ten times as long on each as this does. A graphics card is faster without it. */
#pragma once

#include "render/batches.h"
#include "render/seams.h"

typedef struct sieve_rules {
    const arena *store; /* with its copies */
    const lens *view;
    const float *solid_pixels; /* as in looks */
    bool every_range;          /* as in batch_rules */
    karst_simd simd;
} sieve_rules;

/* Starts from all zero. */
typedef struct sieve {
    sieve_rules rules;
    scratch nearness; /* as in sieve_pass */
    seams open_seams;
} sieve;

void sieve_free(sieve *self);
/* Begins a picture, in which nothing is hidden yet. */
bool sieve_begin(sieve *self, sieve_rules rules, karst_error *error);
/* Lists what shows of the batches from `first` up to `end` in one range. Solid ones hide each
 * other, and what is sifted later. */
bool sieve_sift(sieve *self, batches *draws, int range, batch_kind first, batch_kind end,
                karst_error *error);
