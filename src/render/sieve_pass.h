/* What the sieve asks of its kernel. */
#pragma once

#include "common/kernel.h"
#include "render/sieve.h"

enum { SIEVE_WIDEST_STRIP = 16, SIEVE_ALIGNMENT = SIEVE_WIDEST_STRIP * sizeof(float) };

typedef struct sieve_pass {
    sieve_rules rules;
    /* For each pixel, one over the depth of what is surely drawn there, or 0. It lies in upright
     * strips as wide as the kernel's vectors. */
    float *nearness;
    seams *open_seams;
    batch_kind kind;
    interval depths;    /* the rest is clipped */
    float slack;        /* the depth buffer may not tell apart what differs this much in nearness */
    bool hiding;        /* the quads that show are drawn into the nearness */
    gpu_quad *vertices; /* gets those of each smooth quad that is kept; may be NULL */
} sieve_pass;

/* Keeps those of the arena's quads that may show, in order, and returns how many. `kept` may be
 * `quads` or lie before it. */
typedef size_t sieve_kernel(const sieve_pass *pass, const uint32_t *quads, size_t count,
                            uint32_t *kept);
KERNEL_DECLARE(sieve_kernel, sift_quads);
