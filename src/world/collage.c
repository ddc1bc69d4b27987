#include "world/collage.h"

#include "base/memory.h"
#include "world/boxes.h"

/* The rows of one part are packed end to end, so that loops over them are long and plain. */
struct collage {
    chunk_builder builder;
    chunk_mask taken[CHUNK_PLANE_LIMIT];     /* indices into the source's palette */
    chunk_mask given[CHUNK_PLANE_LIMIT];     /* and into the builder's */
    chunk_mask sifted[CHUNK_PLANE_LIMIT][2]; /* cells by their indices' higher bits */
    chunk_mask inside;
    uint32_t given_planes; /* a bit for each that is in use */
    int row_count;
    const chunk *source;
};

collage *collage_create(const karst_allocator *heap) {
    return heap_aligned(heap, sizeof(collage));
}

void collage_begin(collage *work) {
    chunk_builder_begin(&work->builder);
}

void collage_begin_with(collage *work, karst_block background) {
    collage_begin(work);
    chunk_builder_entry(&work->builder, background);
}

void collage_begin_over(collage *work, const chunk *old, const chunk_mask *part) {
    /* Entries that fall out of use stay, so a long palette is left behind. */
    enum { KEPT_ENTRY_LIMIT = 32 };
    collage_begin(work);
    if (part == &MASK_ALL || old->palette_count > KEPT_ENTRY_LIMIT)
        return;
    chunk_builder_load(&work->builder, old);
    for (uint32_t bit = 0; bit < old->plane_count; bit++)
        for (int row = 0; row < CHUNK_AREA; row++)
            work->builder.planes[bit].rows[row] &= ~part->rows[row];
}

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

void collage_add(collage *work, karst_box part, const chunk *source, karst_pos from) {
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

const chunk *collage_finish(const collage *work, const karst_blocks *blocks) {
    return chunk_builder_finish(&work->builder, blocks);
}

const chunk *collage_of(collage *work, const karst_blocks *blocks, const chunk *source) {
    karst_box whole = chunk_box((karst_chunk_pos){0});
    collage_begin(work);
    collage_add(work, whole, source, whole.min);
    return collage_finish(work, blocks);
}
