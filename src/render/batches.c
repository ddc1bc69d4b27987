#include "render/batches.h"

#include <stdlib.h>

enum {
    ALL_FACINGS = (1 << KARST_FACING_COUNT) - 1,
    RANGES_PER_CHUNK = 2 * KARST_GROUP_COUNT,
};

void batches_free(batches *draws) {
    for (int kind = 0; kind < BATCH_COUNT; kind++)
        free(draws->lists[kind].ranges.bytes);
}

/* A bit for each way that a face in this chunk could look and be seen. */
static unsigned facings_toward(karst_chunk_pos eye, karst_chunk_pos pos) {
    return (unsigned)((eye.x <= pos.x) << KARST_FACE_WEST | (eye.x >= pos.x) << KARST_FACE_EAST |
                      (eye.y <= pos.y) << KARST_FACE_DOWN | (eye.y >= pos.y) << KARST_FACE_UP |
                      (eye.z <= pos.z) << KARST_FACE_NORTH | (eye.z >= pos.z) << KARST_FACE_SOUTH |
                      1 << KARST_FACING_ANY);
}

/* `starts` are those of one pass, and count from quad `first` of the arena. */
static void add_groups(batches *draws, batch_kind kind, uint32_t first, const uint32_t *starts,
                       unsigned facings) {
    batch *list = &draws->lists[kind];
    gpu_range *ranges = list->ranges.bytes;
    for (int facing = 0; facing < KARST_FACING_COUNT; facing++) {
        gpu_range range = {first + starts[facing], starts[facing + 1] - starts[facing]};
        if (!range.count || !(facings >> facing & 1))
            continue;
        draws->quads += range.count;
        size_t last = list->count - 1;
        if (list->count && ranges[last].first + ranges[last].count == range.first)
            ranges[last].count += range.count;
        else
            ranges[list->count++] = range;
    }
}

static void add_pass(batches *draws, const shelf_chunk *chunk, karst_pass pass, bool far,
                     unsigned facings) {
    static const batch_kind kinds[KARST_PASS_COUNT] = {BATCH_OPAQUE, BATCH_CUTOUT, BATCH_BLENDED};
    size_t group = (size_t)pass * KARST_FACING_COUNT;
    add_groups(draws, far ? BATCH_FAR : kinds[pass], chunk->place.narrow_first,
               chunk->mesh.starts + group, facings);
    add_groups(draws, kinds[pass], chunk->place.wide_first, chunk->mesh.wide_starts + group,
               facings);
}

static bool has_quads(const sight_visit *visit) {
    return visit->chunk && visit->chunk->place.pages.count;
}

static bool make_room(batches *draws, karst_error *error) {
    for (batch *list = draws->lists; list < draws->lists + BATCH_COUNT; list++)
        if (!scratch_reserve(&list->ranges, (list->count + RANGES_PER_CHUNK) * sizeof(gpu_range),
                             error))
            return false;
    return true;
}

bool batches_gather(batches *draws, const sight *walk, shelf *chunks, const lens *view, float far,
                    bool culling, karst_error *error) {
    const sight_visit *visits = walk->visits.bytes;
    draws->quads = draws->chunks = 0;
    draws->sky_lit = false;
    for (int kind = 0; kind < BATCH_COUNT; kind++)
        draws->lists[kind].count = 0;

    for (const sight_visit *visit = visits; visit < visits + walk->count; visit++) {
        if (!has_quads(visit))
            continue;
        if (!make_room(draws, error))
            return false;
        unsigned facings = culling ? facings_toward(view->chunk, visit->pos) : ALL_FACINGS;
        add_pass(draws, visit->chunk, KARST_PASS_OPAQUE, visit->distance > far, facings);
        add_pass(draws, visit->chunk, KARST_PASS_CUTOUT, visit->distance > far, facings);
        draws->chunks++;
        draws->sky_lit |= visit->chunk->sky_lit;
    }
    for (const sight_visit *visit = visits + walk->count; visit > visits;) {
        if (!has_quads(--visit))
            continue;
        if (!make_room(draws, error) || !shelf_sort_panes(chunks, visit->chunk, view->cell, error))
            return false;
        add_pass(draws, visit->chunk, KARST_PASS_BLENDED, false, ALL_FACINGS);
    }
    return true;
}
