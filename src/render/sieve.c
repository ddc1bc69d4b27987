#include "render/sieve.h"

#include <stdlib.h>
#include <string.h>

#include "render/sieve_pass.h"

void sieve_free(sieve *self) {
    free(self->nearness.bytes);
}

bool sieve_begin(sieve *self, sieve_rules rules, karst_error *error) {
    size_t width = (size_t)rules.view->width, height = (size_t)rules.view->height;
    size_t size = (width + SIEVE_WIDEST_STRIP) * height * sizeof(float);
    self->rules = rules;
    seams_clear(&self->open_seams);
    if (!scratch_reserve(&self->nearness, size + SIEVE_ALIGNMENT, error))
        return false;
    memset(self->nearness.bytes, 0, size + SIEVE_ALIGNMENT);
    return true;
}

static sieve_pass pass_through(sieve *self, const lens_range *range) {
    const float rounding = 0x1p-21F; /* eight steps of 24 bits */
    char *bytes = self->nearness.bytes;
    return (sieve_pass){
        .rules = self->rules,
        .nearness = (float *)(bytes + -(uintptr_t)bytes % SIEVE_ALIGNMENT),
        .open_seams = &self->open_seams,
        .depths = self->rules.every_range ? (interval){0, INFINITY} : range->depths,
        .slack = rounding / (range->stored.high - range->stored.low) / range->depths.low,
    };
}

/* Returns how many quads it took out. */
static size_t sift_batch(sieve_pass pass, batch *lists, batch_kind kind, bool hiding) {
    sieve_kernel *sift = KERNEL_SELECT(sift_quads, karst_simd_resolve(pass.rules.simd));
    batch_run *runs = lists[kind].runs.bytes;
    uint32_t *first = lists[kind].listed.bytes, *quads = first, *kept = first;
    gpu_quad *vertices = hiding ? NULL : lists[kind].vertices.bytes;
    pass.kind = kind;
    for (size_t i = 0; i < lists[kind].run_count; i++) {
        size_t count = runs[i].listed_count;
        pass.hiding = hiding && batch_run_is_whole(runs[i]);
        pass.vertices = vertices ? vertices + (kept - first) : NULL;
        runs[i].listed_count = sift(&pass, quads, count, kept);
        quads += count;
        kept += runs[i].listed_count;
    }
    return (size_t)(quads - kept);
}

bool sieve_sift(sieve *self, batches *draws, int range, batch_kind first, batch_kind end,
                karst_error *error) {
    sieve_pass pass = pass_through(self, &lens_ranges[range]);
    batch *lists = draws->lists[range];
    for (batch_kind kind = first; kind < end; kind++) {
        if (!batch_list(&lists[kind], batch_is_smooth(kind), error))
            return false;
        if (kind != BATCH_BLENDED)
            draws->sifted_out += sift_batch(pass, lists, kind, true);
    }
    /* Quads come only roughly from near to far, so some that showed have since been covered. */
    for (batch_kind kind = first; kind < end; kind++)
        draws->sifted_out += sift_batch(pass, lists, kind, false);
    return true;
}
