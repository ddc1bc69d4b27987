#include "world/clip.h"

#include "base/memory.h"
#include "world/boxes.h"
#include "world/sites.h"

#include <string.h>

karst_clip *clip_create(const karst_blocks *blocks, karst_box box, karst_error *error) {
    karst_clip *clip = heap_allocate(blocks->heap, sizeof *clip);
    if (clip)
        *clip = (karst_clip){.blocks = blocks, .box = box};
    else
        fail_memory(error);
    return clip;
}

karst_clip *karst_clip_create(const karst_blocks *blocks, karst_pos size, karst_error *error) {
    if (size.x < 1 || size.y < 1 || size.z < 1 || size.y > KARST_WORLD_HEIGHT ||
        !check_box(box_from((karst_pos){0}, size), NULL)) {
        karst_fail(error, KARST_ERROR_INVALID,
                   "a build cannot be %dx%dx%d: keep it from 1x1x1 to " BOX_LIMIT_TEXT, size.x,
                   size.y, size.z);
        return NULL;
    }
    return clip_create(blocks, box_from((karst_pos){0}, size), error);
}

void karst_clip_destroy(karst_clip *clip) {
    if (!clip)
        return;
    size_t cursor = 0;
    for (const chunk *cells; (cells = map_next(&clip->chunks, &cursor));)
        chunk_release(cells);
    map_clear(&clip->chunks);
    karst_free(clip);
}

const chunk *clip_chunk(const karst_clip *clip, karst_chunk_pos pos) {
    const chunk *cells = map_get(&clip->chunks, chunk_key(pos));
    return cells ? cells : chunk_of_air();
}

bool clip_put(karst_clip *clip, karst_chunk_pos pos, const chunk *cells, karst_error *error) {
    const chunk *old = clip_chunk(clip, pos);
    if (cells && chunk_is_air(cells)) {
        if (map_get(&clip->chunks, chunk_key(pos)))
            map_remove(&clip->chunks, chunk_key(pos));
        chunk_release(cells);
    } else if (cells &&
               map_put(clip->blocks->heap, &clip->chunks, chunk_key(pos), (chunk *)cells)) {
        clip->smooth |= cells->layer != NULL;
    } else {
        chunk_release(cells);
        return fail_memory(error);
    }
    chunk_release(old);
    return true;
}

typedef struct copying {
    karst_clip *clip;
    karst_chunk_pos low;
    uint64_t bytes;
} copying;

static bool copy_column(void *context, site *place, karst_error *error) {
    copying *copy = context;
    karst_chunk_pos pos = {place->pos.x - copy->low.x, 0, place->pos.z - copy->low.z};
    for (; pos.y <= copy->clip->box.max.y >> CHUNK_SHIFT; pos.y++) {
        const chunk *cells = column_chunk(place->stack, copy->low.y + pos.y);
        copy->bytes += chunk_bytes(cells);
        if (!clip_put(copy->clip, pos, chunk_retain(cells), error))
            return false;
    }
    uint32_t most = place->world->edit_megabytes / 2 + place->world->edit_megabytes % 2;
    return copy->bytes >> 20 < most ||
           karst_fail(error, KARST_ERROR_INVALID,
                      "the blocks of that box take more than %u MB; do it in parts", most);
}

karst_clip *karst_clip_copy(karst_world *world, karst_box box, karst_error *error) {
    if (!check_box(box, error))
        return NULL;
    copying copy = {.low = karst_chunk_at(box.min)};
    karst_pos low = pos_minus(box.min, chunk_box(copy.low).min);
    copy.clip = clip_create(world->blocks, box_from(low, box_size(box)), error);
    if (copy.clip && sites_visit(world, box, copy_column, &copy, error))
        return copy.clip;
    karst_clip_destroy(copy.clip);
    return NULL;
}

karst_pos karst_clip_size(const karst_clip *clip) {
    return box_size(clip->box);
}

bool karst_clip_bounds(const karst_clip *clip, karst_box *bounds) {
    bool any = false;
    size_t cursor = 0;
    for (const chunk *cells; (cells = map_next(&clip->chunks, &cursor));) {
        karst_chunk_pos pos = chunk_of_key(map_key_before(&clip->chunks, cursor));
        chunk_mask inside, room;
        mask_of_box(&inside, box_overlap(clip->box, chunk_box(pos)));
        const chunk_mask *solid = chunk_without_air(cells, &inside, &room);
        if (mask_is_empty(solid))
            continue;
        karst_box own =
            box_shifted(mask_bounds(solid, pos), pos_minus((karst_pos){0}, clip->box.min));
        *bounds = any ? box_around(*bounds, own) : own;
        any = true;
    }
    return any;
}

const karst_blocks *karst_clip_blocks(const karst_clip *clip) {
    return clip->blocks;
}

size_t karst_clip_bytes(const karst_clip *clip) {
    size_t bytes = 0, cursor = 0;
    for (const chunk *cells; (cells = map_next(&clip->chunks, &cursor));)
        bytes += chunk_bytes(cells);
    return bytes;
}

/* Moves a box of the host's onto the grid. */
static inline bool find_box(const karst_clip *clip, karst_box *box, karst_error *error) {
    karst_box all = box_from((karst_pos){0}, box_size(clip->box));
    if (!box_holds(all, box->min) || !box_holds(all, box->max) || box_is_empty(*box))
        return karst_fail(error, KARST_ERROR_INVALID, "%d %d %d to %d %d %d is outside the clip",
                          box->min.x, box->min.y, box->min.z, box->max.x, box->max.y, box->max.z);
    *box = box_shifted(*box, clip->box.min);
    return true;
}

karst_block karst_clip_get(const karst_clip *clip, karst_pos pos) {
    karst_box cell = {pos, pos};
    if (!find_box(clip, &cell, NULL))
        return KARST_AIR;
    const chunk *cells = clip_chunk(clip, karst_chunk_at(cell.min));
    return block_info_of(clip->blocks, chunk_get(cells, cell_index(cell.min)))->plain;
}

bool karst_clip_set(karst_clip *clip, karst_pos pos, karst_block block, karst_error *error) {
    karst_box cell = {pos, pos};
    if (!find_box(clip, &cell, error) || !check_block(clip->blocks, block, error))
        return false;
    karst_chunk_pos home = karst_chunk_at(cell.min);
    const chunk *cells = clip_chunk(clip, home), *before = cells;
    if ((cells == chunk_of_air() && !map_reserve(clip->blocks->heap, &clip->chunks, 1)) ||
        !chunk_set(clip->blocks, &cells, cell_index(cell.min), block))
        return fail_memory(error);
    return cells == before ||
           map_put(clip->blocks->heap, &clip->chunks, chunk_key(home), (chunk *)cells);
}

/* Where a cell is in the host's array for a box. */
static size_t place_in(karst_box box, karst_pos pos) {
    karst_pos size = box_size(box), at = pos_minus(pos, box.min);
    return ((size_t)at.y * (size_t)size.z + (size_t)at.z) * (size_t)size.x + (size_t)at.x;
}

bool karst_clip_read(const karst_clip *clip, karst_box box, karst_block *cells,
                     karst_error *error) {
    if (!find_box(clip, &box, error))
        return false;
    for (box_part part = first_part(box); !part.ended; next_part(&part, box))
        chunk_read(clip->blocks, clip_chunk(clip, part.pos), part.box, box, cells);
    return true;
}

/* `room` holds a chunk's cells. */
static bool write_part(karst_clip *clip, box_part part, karst_box box, const karst_block *cells,
                       karst_block *room, karst_error *error) {
    memset(room, 0, CHUNK_VOLUME * sizeof *room);
    for (karst_pos row = part.box.min; row.y <= part.box.max.y; row.y++)
        for (row.z = part.box.min.z; row.z <= part.box.max.z; row.z++)
            memcpy(&room[cell_index(row)], &cells[place_in(box, row)],
                   (size_t)box_size(part.box).x * sizeof *room);
    karst_block highest = KARST_AIR;
    for (int i = 0; i < CHUNK_VOLUME; i++)
        highest = room[i] > highest ? room[i] : highest;
    if (!check_block(clip->blocks, highest, error))
        return false;
    const chunk *written = highest ? chunk_of_cells(clip->blocks, room) : chunk_of_air();
    const chunk *old = clip_chunk(clip, part.pos);
    if (!written || chunk_is_air(old))
        return clip_put(clip, part.pos, written, error);
    chunk_mask mask, changed;
    mask_of_box(&mask, part.box);
    const chunk *merged = chunk_merge(clip->blocks, old, written, &mask, &changed);
    chunk_release(written);
    return clip_put(clip, part.pos, merged, error);
}

bool karst_clip_write(karst_clip *clip, karst_box box, const karst_block *cells,
                      karst_error *error) {
    if (!find_box(clip, &box, error))
        return false;
    karst_block *room = heap_allocate(clip->blocks->heap, CHUNK_VOLUME * sizeof *room);
    if (!room)
        return fail_memory(error);
    bool ok = true;
    for (box_part part = first_part(box); ok && !part.ended; next_part(&part, box))
        ok = write_part(clip, part, box, cells, room, error);
    karst_free(room);
    return ok;
}

void karst_clip_count(const karst_clip *clip, uint64_t *counts) {
    for (box_part part = first_part(clip->box); !part.ended; next_part(&part, clip->box)) {
        const chunk *cells = clip_chunk(clip, part.pos);
        karst_pos size = box_size(part.box);
        uint32_t left = (uint32_t)(size.x * size.y * size.z);
        for (uint32_t entry = 1; entry < cells->palette_count; entry++) {
            chunk_mask inside, found;
            mask_of_box(&inside, part.box);
            chunk_entry_mask(cells, entry, &found);
            for (int row = 0; row < CHUNK_AREA; row++)
                found.rows[row] &= inside.rows[row];
            uint32_t count = mask_count(&found);
            counts[block_info_of(clip->blocks, cells->palette[entry])->plain] += count;
            left -= count;
        }
        counts[block_info_of(clip->blocks, cells->palette[0])->plain] += left;
    }
}
