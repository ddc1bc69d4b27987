/* Finding a chunk's cells by their blocks. */
#include "common/vector.h"
#include "voxel/chunk.h"

#include <string.h>

enum { VECTORS_AT_ONCE = 8, ROWS_AT_ONCE = VECTORS_AT_ONCE * LANES_32 };

/* Adds the cells of some rows whose indices differ from `entry` in any bit from `low_bit` up. The
 * vectors stay in registers, so all planes take one pass. */
static inline void add_misses(const chunk *cells, uint32_t entry, uint32_t low_bit, int row,
                              u32v missed[VECTORS_AT_ONCE]) {
    for (uint32_t bit = low_bit; bit < cells->plane_count; bit++)
        for (int i = 0; i < VECTORS_AT_ONCE; i++)
            missed[i] |=
                u32v_load(&cells->planes[bit].rows[row + i * LANES_32]) ^ -(entry >> bit & 1);
}

/* Makes `mask` from `base` by flipping the cells that do not differ so. */
static void flip_matches(const chunk *cells, uint32_t entry, uint32_t low_bit,
                         const chunk_mask *base, chunk_mask *mask) {
    for (int row = 0; row < CHUNK_AREA; row += ROWS_AT_ONCE) {
        u32v missed[VECTORS_AT_ONCE] = {0};
        add_misses(cells, entry, low_bit, row, missed);
        for (int i = 0; i < VECTORS_AT_ONCE; i++)
            u32v_store(&mask->rows[row + i * LANES_32],
                       u32v_load(&base->rows[row + i * LANES_32]) ^ ~missed[i]);
    }
}

void chunk_entry_mask(const chunk *cells, uint32_t entry, chunk_mask *mask) {
    flip_matches(cells, entry, 0, &MASK_NONE, mask);
}

uint32_t chunk_find_entry(const chunk *cells, karst_block block) {
    uint32_t entry = 0;
    while (entry < cells->palette_count && cells->palette[entry] != block)
        entry++;
    return entry;
}

const chunk_mask *chunk_without_air(const chunk *cells, const chunk_mask *mask, chunk_mask *room) {
    uint32_t air = chunk_find_entry(cells, KARST_AIR);
    if (air == cells->palette_count)
        return mask;
    chunk_mask empty;
    chunk_entry_mask(cells, air, &empty);
    for (int row = 0; row < CHUNK_AREA; row++)
        room->rows[row] = mask->rows[row] & ~empty.rows[row];
    return room;
}

/* It takes the fewer of the entries that pass and those that fail, and a run of them that shares
 * its high bits takes one pass. */
const chunk_mask *chunk_select(const chunk *cells, block_test *passes, const void *context,
                               chunk_mask *room) {
    uint32_t count = cells->palette_count, passing = 0;
    for (uint32_t entry = 0; entry < count; entry++)
        passing += passes(context, cells->palette[entry]);
    bool sought = passing <= count / 2;
    const chunk_mask *found = sought ? &MASK_NONE : &MASK_ALL;
    for (uint32_t entry = 0, end = 0; entry < count; entry = ++end) {
        while (end < count && passes(context, cells->palette[end]) == sought)
            end++;
        uint32_t reach = end < count ? end : 1U << cells->plane_count;
        for (; entry < end; found = room) {
            uint32_t longest = 1U << (31 - __builtin_clz(reach - entry));
            uint32_t low_bit = (uint32_t)__builtin_ctz(entry | longest);
            flip_matches(cells, entry, low_bit, found, room);
            entry += 1U << low_bit;
        }
    }
    return found;
}

/* Whether one palette begins with the other. */
static bool are_numbered_alike(const chunk *a, const chunk *b) {
    uint32_t count = a->palette_count < b->palette_count ? a->palette_count : b->palette_count;
    return memcmp(a->palette, b->palette, count * sizeof *a->palette) == 0;
}

static void compare_planes(const chunk *a, const chunk *b, chunk_mask *restrict differing) {
    *differing = MASK_NONE;
    for (uint32_t bit = 0; a != b && (bit < a->plane_count || bit < b->plane_count); bit++) {
        const chunk_mask *in_a = bit < a->plane_count ? &a->planes[bit] : &MASK_NONE;
        const chunk_mask *in_b = bit < b->plane_count ? &b->planes[bit] : &MASK_NONE;
        for (int row = 0; row < CHUNK_AREA; row++)
            differing->rows[row] |= in_a->rows[row] ^ in_b->rows[row];
    }
}

void chunk_differences(const chunk *a, const chunk *b, chunk_mask *differing) {
    if (are_numbered_alike(a, b)) {
        compare_planes(a, b, differing);
        return;
    }
    *differing = MASK_ALL;
    for (uint32_t entry = 0; entry < a->palette_count; entry++) {
        uint32_t same = chunk_find_entry(b, a->palette[entry]);
        for (int row = 0; same < b->palette_count && row < CHUNK_AREA; row += ROWS_AT_ONCE) {
            u32v missed[VECTORS_AT_ONCE] = {0};
            add_misses(a, entry, 0, row, missed);
            add_misses(b, same, 0, row, missed);
            uint32_t *rows = &differing->rows[row];
            for (int i = 0; i < VECTORS_AT_ONCE; i++, rows += LANES_32)
                u32v_store(rows, u32v_load(rows) & missed[i]);
        }
    }
}
