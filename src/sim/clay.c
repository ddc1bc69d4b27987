#include "sim/clay.h"

#include "base/error.h"
#include "base/memory.h"
#include "sim/cells.h"
#include "voxel/ground.h"

#include <string.h>

typedef struct transfer {
    const clay *lump;
    cell_reader reader;
    gap *gaps; /* of one chunk, when storing */
} transfer;

static gap clay_gap(const karst_blocks *blocks, karst_block block, gap stored) {
    const block_info *info = block_info_of(blocks, block);
    return (gap)(info->opaque && !info->smooth ? stored : gap_in_block(info, stored));
}

static bool load_part(void *context, karst_box part) {
    transfer *job = context;
    const chunk *cells = read_chunk(&job->reader, part.min);
    for (karst_pos at = part.min; at.y <= part.max.y; at.y++) {
        for (at.z = part.min.z; at.z <= part.max.z; at.z++) {
            uint32_t index = cell_index(at), end = index + (uint32_t)(part.max.x - at.x) + 1;
            const gap *stored = layer_row(cells->layer, index / CHUNK_SIZE);
            for (size_t i = clay_index(job->lump, at); index < end; index++, i++) {
                karst_block block = job->lump->blocks[i] = chunk_get(cells, index);
                job->lump->gaps[i] =
                    clay_gap(job->reader.blocks, block, stored[index % CHUNK_SIZE]);
            }
        }
    }
    return !reader_failed(&job->reader);
}

bool clay_load(clay *lump, karst_world *world, karst_box box, karst_error *error) {
    karst_pos size = box_size(box);
    *lump = (clay){box, .z_step = (size_t)size.x, .y_step = (size_t)size.x * (size_t)size.z,
                   .count = volume_of(size)};
    lump->blocks = heap_allocate(world_heap(world), lump->count * sizeof *lump->blocks);
    lump->gaps = heap_allocate(world_heap(world), lump->count * sizeof *lump->gaps);
    if (!lump->blocks || !lump->gaps)
        return fail_memory(error);
    return visit_parts(box, load_part, &(transfer){lump, reader_start(world, true, error), NULL});
}

void clay_clear(clay *lump) {
    karst_free(lump->blocks);
    karst_free(lump->gaps);
}

/* Changes the cells of a row that differ from the clay, and adds them to `changed`. */
static bool store_row(transfer *job, karst_pos first, int32_t count, const chunk **cells,
                      chunk_mask *changed) {
    const karst_blocks *blocks = job->reader.blocks;
    size_t i = clay_index(job->lump, first);
    for (uint32_t index = cell_index(first); count-- > 0; index++, i++) {
        karst_block old = chunk_get(*cells, index), block = job->lump->blocks[i];
        if (block == old && job->lump->gaps[i] == clay_gap(blocks, old, job->gaps[index]))
            continue;
        job->gaps[index] = job->lump->gaps[i];
        changed->rows[index / CHUNK_SIZE] |= 1U << index % CHUNK_SIZE;
        if (block != old && !chunk_set(blocks, cells, index, block))
            return false;
    }
    return true;
}

/* Takes over a share of `cells`. NULL when memory runs out. */
static const chunk *moulded(transfer *job, karst_box part, const chunk *cells,
                            chunk_mask *changed) {
    layer_unpack(cells->layer, job->gaps);
    bool stored = true;
    for (karst_pos at = part.min; at.y <= part.max.y; at.y++)
        for (at.z = part.min.z; stored && at.z <= part.max.z; at.z++)
            stored = store_row(job, at, part.max.x - at.x + 1, &cells, changed);
    if (stored)
        return chunk_with_gaps(job->reader.blocks->heap, cells, job->gaps);
    chunk_release(cells);
    return NULL;
}

static bool store_part(void *context, karst_box part) {
    transfer *job = context;
    karst_world *world = job->reader.world;
    karst_error *error = job->reader.error;
    job->reader = reader_start(world, true, error);
    const chunk *old = read_chunk(&job->reader, part.min);
    if (reader_failed(&job->reader))
        return false;
    chunk_mask changed = MASK_NONE;
    const chunk *cells = moulded(job, part, chunk_retain(old), &changed);
    bool ok = cells ? mask_is_empty(&changed) ||
                          edit_reshape(world, karst_chunk_at(part.min), cells, &changed, error)
                    : fail_memory(error);
    chunk_release(cells);
    return ok;
}

bool clay_store(const clay *lump, karst_world *world, karst_error *error) {
    transfer job = {lump, reader_start(world, true, error),
                    heap_allocate(world_heap(world), CHUNK_VOLUME)};
    bool ok = job.gaps ? visit_parts(lump->box, store_part, &job) : fail_memory(error);
    karst_free(job.gaps);
    return ok;
}

/* Sums along one axis, on which there are `length` cells, `step` apart. The ends repeat. */
static void blur_axis(int16_t *restrict sums, const int16_t *restrict from, size_t count,
                      size_t step, size_t length) {
    memset(sums, 0, count * sizeof *sums);
    for (size_t line = 0; line < count; line += step * length) {
        for (int32_t at = 0; at < (int32_t)length; at++) {
            int16_t *sum = sums + line + (size_t)at * step;
            for (int32_t tap = at - BLUR_REACH; tap <= at + BLUR_REACH; tap++) {
                const int16_t *taken =
                    from + line + (size_t)clamp_i32(tap, 0, (int32_t)length - 1) * step;
                for (size_t i = 0; i < step; i++)
                    sum[i] = (int16_t)(sum[i] + taken[i]);
            }
        }
    }
}

void clay_blur(const clay *lump, int16_t *values, int16_t *sums) {
    blur_axis(sums, values, lump->count, 1, lump->z_step);
    blur_axis(values, sums, lump->count, lump->z_step, lump->y_step / lump->z_step);
    blur_axis(sums, values, lump->count, lump->y_step, lump->count / lump->y_step);
}
