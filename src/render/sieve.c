#include "render/sieve.h"

#include <stdlib.h>
#include <string.h>

#include "render/sieve_pass.h"

void sieve_free(sieve *self) {
    free(self->nearness.bytes);
}

static bool clear_picture(sieve *self, sieve_pass *pass, karst_error *error) {
    size_t width = (size_t)pass->rules.view->width, height = (size_t)pass->rules.view->height;
    size_t stride = width + SIEVE_SPARE_COLUMNS;
    pass->stride = (int32_t)stride;
    pass->nearness = scratch_reserve(&self->nearness, stride * height * sizeof(float), error);
    for (size_t y = 0; pass->nearness && y < height; y++) {
        float *row = pass->nearness + y * stride;
        memset(row, 0, width * sizeof *row);
        for (size_t x = width; x < stride; x++)
            row[x] = INFINITY;
    }
    return pass->nearness != NULL;
}

/* Returns how many quads it took out. */
static size_t sift_batch(sieve_pass *pass, batch *list, bool hiding) {
    sieve_kernel *sift = KERNEL_SELECT(sift_quads, karst_simd_resolve(pass->rules.simd));
    batch_run *runs = list->runs.bytes;
    uint32_t *quads = list->listed.bytes, *kept = quads;
    for (size_t i = 0; i < list->run_count; i++) {
        size_t count = runs[i].listed_count;
        pass->hiding = hiding && batch_run_is_whole(runs[i]);
        runs[i].listed_count = sift(pass, quads, count, kept);
        quads += count;
        kept += runs[i].listed_count;
    }
    return (size_t)(quads - kept);
}

static float slack_of(const lens_range *range) {
    const float rounding = 0x1p-21F; /* eight steps of 24 bits */
    return rounding / (range->stored.high - range->stored.low) / range->depths.low;
}

static void sift_all(sieve_pass *pass, batches *draws, bool hiding) {
    for (int range = 0; range < LENS_RANGE_COUNT; range++) {
        pass->depths =
            pass->rules.every_range ? (interval){0, INFINITY} : lens_ranges[range].depths;
        pass->slack = slack_of(&lens_ranges[range]);
        for (pass->kind = 0; pass->kind < BATCH_BLENDED; pass->kind++)
            draws->quads -= sift_batch(pass, &draws->lists[range][pass->kind], hiding);
    }
}

bool sieve_sift(sieve *self, batches *draws, sieve_rules rules, karst_error *error) {
    for (int range = 0; range < LENS_RANGE_COUNT; range++)
        for (batch_kind kind = 0; kind < BATCH_BLENDED; kind++)
            if (!batch_list(&draws->lists[range][kind], error))
                return false;
    sieve_pass pass = {.rules = rules};
    if (!clear_picture(self, &pass, error))
        return false;
    sift_all(&pass, draws, true);
    /* Quads come only roughly from near to far, so some that showed have since been covered. */
    sift_all(&pass, draws, false);
    return true;
}
