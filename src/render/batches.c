#include "render/batches.h"

#include <stdlib.h>

enum {
    /* For a quad limit, distances are told apart to an eighth of a doubling. */
    BAND_COUNT = 256,
    BANDS_PER_DOUBLING = 8,
};

typedef struct gatherer {
    batches *draws;
    batch_rules rules;
    int band_limit;
    size_t band_quads[BAND_COUNT];
    karst_error *error;
    bool failed;
} gatherer;

void batches_free(batches *draws) {
    for (int range = 0; range < LENS_RANGE_COUNT; range++)
        for (int kind = 0; kind < BATCH_COUNT; kind++) {
            free(draws->lists[range][kind].ranges.bytes);
            free(draws->lists[range][kind].runs.bytes);
            free(draws->lists[range][kind].listed.bytes);
            free(draws->lists[range][kind].vertices.bytes);
        }
}

static bool append(batch *list, const karst_tile *listed, gpu_range quads, karst_error *error) {
    gpu_range *ranges = scratch_reserve(&list->ranges, (list->count + 1) * sizeof *ranges, error);
    batch_run *runs = scratch_reserve(&list->runs, (list->run_count + 1) * sizeof *runs, error);
    if (!ranges || !runs)
        return false;
    size_t run = list->run_count - 1, last = list->count - 1;
    if (!list->run_count || runs[run].from != listed->from || runs[run].to != listed->to) {
        run = list->run_count++;
        runs[run] = (batch_run){.from = listed->from, .to = listed->to};
    }
    if (runs[run].count && ranges[last].first + ranges[last].count == quads.first) {
        ranges[last].count += quads.count;
    } else {
        ranges[list->count++] = quads;
        runs[run].count++;
    }
    return true;
}

static int band_of(const gatherer *self, const piece *from) {
    return self->rules.quad_limit ? (int)(log2f(from->distance + 1) * BANDS_PER_DOUBLING) : 0;
}

/* A piece that lies across the two ranges is drawn in both, and clipped. */
static void add(gatherer *self, const piece *from, batch_kind kind, gpu_range quads) {
    int band = quads.count ? band_of(self, from) : BAND_COUNT;
    if (band >= self->band_limit)
        return;
    for (int range = 0; range < LENS_RANGE_COUNT; range++) {
        interval depths = lens_ranges[range].depths;
        if (!self->rules.every_range &&
            ((range > 0 && from->depths.high < depths.low) || from->depths.low > depths.high))
            continue;
        self->failed |= !append(&self->draws->lists[range][kind], from->listed, quads, self->error);
        self->draws->quads += quads.count;
        self->band_quads[band] += quads.count;
    }
}

/* `starts` are those of one pass, and count from quad `first` of the arena. */
static void add_groups(gatherer *self, const piece *from, batch_kind kind, unsigned facings,
                       uint32_t first, const uint32_t *starts) {
    for (int facing = 0; facing < KARST_FACING_COUNT; facing++)
        if (facings >> facing & 1)
            add(self, from, kind,
                (gpu_range){first + starts[facing], starts[facing + 1] - starts[facing]});
}

static void add_pass(gatherer *self, const piece *from, karst_pass pass) {
    static const batch_kind kinds[KARST_PASS_COUNT] = {BATCH_OPAQUE, BATCH_CUTOUT, BATCH_BLENDED};
    const arena_place *place = &from->chunk->place;
    const karst_mesh *mesh = &from->chunk->mesh;
    size_t group = (size_t)pass * KARST_FACING_COUNT;
    unsigned facings = pass == KARST_PASS_BLENDED ? ~0U : from->facings;
    if (from->distance > self->rules.planted)
        facings &= ~(1U << KARST_FACING_PLANTS);
    bool small = pass != KARST_PASS_BLENDED && from->distance > self->rules.textured;
    unsigned plain = small ? facings & ((1U << KARST_FACE_COUNT) - 1) : 0;
    add_groups(self, from, BATCH_PLAIN, plain, place->narrow_first, mesh->starts + group);
    add_groups(self, from, kinds[pass], facings & ~plain, place->narrow_first,
               mesh->starts + group);
    add_groups(self, from, kinds[pass], facings, place->wide_first, mesh->wide_starts + group);
}

static void add_patch(gatherer *self, const piece *from) {
    const patches *ground = &from->chunk->ground;
    gpu_range all = {ground->place.narrow_first + from->patch->first_quad, from->patch->quad_count};
    if (from->distance > self->rules.textured_ground) {
        add(self, from, BATCH_PLAIN_GROUND, all);
        return;
    }
    uint32_t even = ground->even_counts[from->patch - ground->list];
    add(self, from, BATCH_EVEN_GROUND, (gpu_range){all.first, even});
    add(self, from, BATCH_GROUND, (gpu_range){all.first + even, all.count - even});
}

/* Adds all the parts of one tile, in the order that they lie in, and returns the piece after. */
static const piece *add_tile(gatherer *self, const piece *first, const piece *end) {
    const piece *after = first;
    while (after < end && after->tile == first->tile)
        after++;
    for (int face = 0; face < KARST_FACE_COUNT; face++)
        for (const piece *from = first; from < after; from++)
            if (from->facings >> face & 1)
                add(self, from, BATCH_FAR, far_tile_quads(from->tile, from->part, face));
    for (const piece *from = first; from < after; from++)
        if (from->facings)
            add(self, from, BATCH_FAR_LAND, far_tile_patches(from->tile, from->part));
    return after;
}

static void gather(gatherer *self, const choice *chosen) {
    batches *draws = self->draws;
    draws->quads = draws->chunks = draws->sifted_out = 0;
    draws->sky_lit = false;
    for (int range = 0; range < LENS_RANGE_COUNT; range++)
        for (int kind = 0; kind < BATCH_COUNT; kind++) {
            batch *list = &draws->lists[range][kind];
            list->count = list->run_count = 0;
            list->is_listed = false;
        }
    if (!chosen->count)
        return;

    const piece *pieces = chosen->pieces.bytes, *end = pieces + chosen->count;
    for (const piece *from = pieces; from < end;) {
        if (!from->chunk) {
            from = add_tile(self, from, end);
            continue;
        }
        if (from->patch) {
            add_patch(self, from);
        } else {
            add_pass(self, from, KARST_PASS_OPAQUE);
            add_pass(self, from, KARST_PASS_CUTOUT);
        }
        draws->chunks += from == pieces || from[-1].chunk != from->chunk;
        draws->sky_lit |= from++->chunk->sky_lit;
    }
    for (const piece *from = end; from > pieces && !self->rules.solid_only;)
        if ((--from)->chunk && !from->patch)
            add_pass(self, from, KARST_PASS_BLENDED);
}

bool batches_gather(batches *draws, const choice *chosen, batch_rules rules, karst_error *error) {
    gatherer self = {draws, rules, BAND_COUNT, .error = error};
    gather(&self, chosen);
    if (rules.quad_limit && draws->quads > rules.quad_limit) {
        for (size_t quads = draws->quads; quads > rules.quad_limit;)
            quads -= self.band_quads[--self.band_limit];
        gather(&self, chosen);
    }
    return !self.failed;
}

bool batch_list(batch *list, bool smooth, karst_error *error) {
    const gpu_range *ranges = list->ranges.bytes;
    size_t total = 0;
    for (size_t i = 0; i < list->count; i++)
        total += ranges[i].count;
    if (smooth && !scratch_reserve(&list->vertices, total * sizeof(gpu_quad), error))
        return false;
    uint32_t *quads = scratch_reserve(&list->listed, total * sizeof *quads, error);
    list->is_listed = quads != NULL;
    for (size_t i = 0; quads && i < list->run_count; i++) {
        batch_run *run = (batch_run *)list->runs.bytes + i;
        const uint32_t *first = quads;
        for (const gpu_range *end = ranges + run->count; ranges < end; ranges++)
            for (uint32_t quad = ranges->first, left = ranges->count; left; left--)
                *quads++ = quad++;
        run->listed_count = (size_t)(quads - first);
    }
    return list->is_listed;
}
