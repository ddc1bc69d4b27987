/* Moves one part's cells from their own palette to the collage's. */
#include "common/geometry.h"
#include "world/collage_work.h"

static void give(collage *work, uint32_t entry, const uint32_t *restrict cells) {
    uint32_t bits = chunk_builder_entry(&work->builder, work->source->palette[entry]);
    for (int count = work->row_count; bits; bits &= bits - 1) {
        int bit = __builtin_ctz(bits);
        uint32_t *restrict plane = work->given[bit].rows;
        uint32_t kept = work->given_planes >> bit & 1 ? UINT32_MAX : 0;
        for (int row = 0; row < count; row++)
            plane[row] = (plane[row] & kept) | cells[row];
        work->given_planes |= 1U << bit;
    }
}

/* Splits the cells by one bit of their indices after another, so an entry that the part lacks
 * costs nothing. `entry` has the bits from `bits_left` up. */
/* NOLINTNEXTLINE(misc-no-recursion): once for each plane */
static void sift(collage *work, uint32_t bits_left, uint32_t entry,
                 const uint32_t *restrict cells) {
    while (bits_left > 0 && (entry | 1U << (bits_left - 1)) >= work->source->palette_count)
        bits_left--;
    if (bits_left-- == 0) {
        give(work, entry, cells);
        return;
    }
    const uint32_t *restrict plane = work->taken[bits_left].rows;
    uint32_t *restrict clear = work->sifted[bits_left][0].rows;
    uint32_t *restrict set = work->sifted[bits_left][1].rows;
    uint32_t any_clear = 0, any_set = 0;
    for (int row = 0, count = work->row_count; row < count; row++) {
        any_clear |= clear[row] = cells[row] & ~plane[row];
        any_set |= set[row] = cells[row] & plane[row];
    }
    if (any_clear)
        sift(work, bits_left, entry, clear);
    if (any_set)
        sift(work, bits_left, entry | 1U << bits_left, set);
}

static void take_plane(uint32_t *restrict packed, const uint32_t *restrict rows, karst_pos size,
                       int shift) {
    int left = shift > 0 ? shift : 0, right = left - shift;
    for (int y = 0; y < size.y; y++, packed += size.z, rows += CHUNK_SIZE)
        for (int z = 0; z < size.z; z++)
            packed[z] = rows[z] << left >> right;
}

static void put_plane(uint32_t *restrict rows, const uint32_t *restrict packed, karst_pos size) {
    for (int y = 0; y < size.y; y++, packed += size.z, rows += CHUNK_SIZE)
        for (int z = 0; z < size.z; z++)
            rows[z] |= packed[z];
}

void KERNEL(collage_add)(collage *work, karst_box part, const chunk *source, karst_pos from) {
    karst_pos size = box_size(part);
    uint32_t to_index = cell_index(part.min), from_index = cell_index(from);
    uint32_t row = row_between(part.min.x, part.max.x);
    int count = size.y * size.z;
    work->source = source;
    work->row_count = count;
    work->given_planes = 0;
    for (int i = 0; i < count; i++)
        work->inside.rows[i] = row;
    for (uint32_t bit = 0; bit < source->plane_count; bit++)
        take_plane(work->taken[bit].rows, &source->planes[bit].rows[from_index >> CHUNK_SHIFT],
                   size, (part.min.x & CHUNK_MASK) - (from.x & CHUNK_MASK));
    sift(work, source->plane_count, 0, work->inside.rows);
    for (uint32_t bits = work->given_planes; bits; bits &= bits - 1)
        put_plane(&work->builder.planes[__builtin_ctz(bits)].rows[to_index >> CHUNK_SHIFT],
                  work->given[__builtin_ctz(bits)].rows, size);
}
