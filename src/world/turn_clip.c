/* Turning a clip: each chunk's planes are turned, and its palette's blocks. */
#include "base/error.h"
#include "base/memory.h"
#include "world/boxes.h"
#include "world/clip.h"
#include "world/collage.h"
#include "world/turn.h"

#include <string.h>

static int32_t mirrored(int32_t at, int32_t size) {
    return (int32_t)((int64_t)size - 1 - at);
}

karst_pos karst_turn_pos(karst_turn turn, karst_pos size, karst_pos pos) {
    plain_turn plain = simplify_turn(turn);
    pos.x = plain.flip_x ? mirrored(pos.x, size.x) : pos.x;
    pos.y = plain.flip_y ? mirrored(pos.y, size.y) : pos.y;
    pos.z = plain.flip_z ? mirrored(pos.z, size.z) : pos.z;
    return plain.exchange ? (karst_pos){pos.z, pos.y, pos.x} : pos;
}

static uint32_t reverse_bits(uint32_t bits) {
    bits = (bits >> 1 & 0x55555555U) | (bits & 0x55555555U) << 1;
    bits = (bits >> 2 & 0x33333333U) | (bits & 0x33333333U) << 2;
    bits = (bits >> 4 & 0x0f0f0f0fU) | (bits & 0x0f0f0f0fU) << 4;
    return __builtin_bswap32(bits);
}

/* Exchanges ever smaller squares of bits across the diagonal of each layer. */
static void transpose(chunk_mask *plane) {
    uint32_t low = 0xffff;
#pragma GCC unroll 5
    for (int width = CHUNK_SIZE / 2; width > 0; width /= 2, low ^= low << width) {
        for (uint32_t *rows = plane->rows; rows < plane->rows + CHUNK_AREA; rows += 2 * width) {
            for (int z = 0; z < width; z++) {
                uint32_t differing = (rows[z] >> width ^ rows[z + width]) & low;
                rows[z] ^= differing << width;
                rows[z + width] ^= differing;
            }
        }
    }
}

static void turn_plane(plain_turn turn, const chunk_mask *from, chunk_mask *to) {
    int mirror = (turn.flip_y ? CHUNK_MASK * CHUNK_SIZE : 0) | (turn.flip_z ? CHUNK_MASK : 0);
    for (int row = 0; row < CHUNK_AREA; row++)
        to->rows[row ^ mirror] = turn.flip_x ? reverse_bits(from->rows[row]) : from->rows[row];
    if (turn.exchange)
        transpose(to);
}

typedef struct turning {
    chunk_builder turned; /* its palette may repeat */
    gap gaps[CHUNK_VOLUME];
    karst_block known[KARST_BLOCK_LIMIT]; /* what each block becomes, or air if not yet asked */
    karst_turn turn;
    collage *work;
} turning;

static const chunk *with_turned_layer(const karst_allocator *heap, turning *job, const chunk *cells,
                                      const ground_layer *layer) {
    const karst_pos size = {CHUNK_SIZE, CHUNK_SIZE, CHUNK_SIZE};
    if (!layer)
        return cells;
    karst_pos origin = karst_turn_pos(job->turn, size, (karst_pos){0});
    int32_t first = (int32_t)cell_index(origin), steps[3];
    for (int axis = 0; axis < 3; axis++) {
        karst_pos next = {axis == 0, axis == 1, axis == 2};
        steps[axis] = (int32_t)cell_index(karst_turn_pos(job->turn, size, next)) - first;
    }
    memset(job->gaps, GAP_FAR, sizeof job->gaps);
    for (int32_t row = 0; row < CHUNK_AREA; row++) {
        gap *to =
            &job->gaps[first + (row >> CHUNK_SHIFT) * steps[1] + (row & CHUNK_MASK) * steps[2]];
        const gap *from = layer->rows[layer->places[row]];
        for (ptrdiff_t x = 0; from != layer->rows[0] && x < CHUNK_SIZE; x++)
            to[x * steps[0]] = from[x];
    }
    return chunk_with_gaps(heap, cells, job->gaps);
}

static bool turn_chunk(turning *job, const chunk *cells, karst_clip *into, karst_chunk_pos pos,
                       karst_error *error) {
    for (uint32_t entry = 0; entry < cells->palette_count; entry++) {
        karst_block block = cells->palette[entry], *known = &job->known[block];
        if (*known == KARST_AIR && !karst_blocks_turn(into->blocks, &block, job->turn, error))
            return false;
        job->turned.palette[entry] = *known = *known == KARST_AIR ? block : *known;
    }
    for (uint32_t bit = 0; bit < cells->plane_count; bit++)
        turn_plane(simplify_turn(job->turn), &cells->planes[bit], &job->turned.planes[bit]);
    chunk view = chunk_view(job->turned.palette, cells->palette_count, job->turned.planes,
                            cells->plane_count);
    const chunk *turned = collage_of(job->work, into->blocks, &view);
    return clip_put(into, pos, with_turned_layer(into->blocks->heap, job, turned, cells->layer),
                    error);
}

static bool turn_chunks(turning *job, const karst_clip *clip, karst_clip *into, karst_pos grid,
                        karst_error *error) {
    size_t cursor = 0;
    for (const chunk *cells; (cells = map_next(&clip->chunks, &cursor));) {
        karst_pos corner = chunk_box(chunk_of_key(map_key_before(&clip->chunks, cursor))).min;
        if (!turn_chunk(job, cells, into, karst_chunk_at(karst_turn_pos(job->turn, grid, corner)),
                        error))
            return false;
    }
    return true;
}

karst_clip *karst_clip_turned(const karst_clip *clip, karst_turn turn, karst_error *error) {
    karst_pos grid = box_size((karst_box){.max = chunk_box(karst_chunk_at(clip->box.max)).max});
    karst_box box = karst_box_between(karst_turn_pos(turn, grid, clip->box.min),
                                      karst_turn_pos(turn, grid, clip->box.max));
    karst_clip *turned = clip_create(clip->blocks, box, error);
    turning *job = heap_aligned(clip->blocks->heap, sizeof *job);
    collage *work = collage_create(clip->blocks->heap, KARST_SIMD_BEST);
    bool ok = turned && job && work;
    if (ok) {
        memset(job->known, 0, sizeof job->known);
        job->turn = turn;
        job->work = work;
        ok = turn_chunks(job, clip, turned, grid, error);
    } else {
        fail_memory(error);
    }
    karst_free(work);
    karst_free(job);
    if (ok)
        return turned;
    karst_clip_destroy(turned);
    return NULL;
}
