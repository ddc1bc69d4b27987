#include "terrain/stamp.h"

#include "base/error.h"
#include "base/memory.h"
#include "common/geometry.h"

/* What is known of one number in a template's cells. */
typedef struct entry {
    karst_block block;
    uint32_t cells;          /* in the stretch at hand */
    uint32_t on_top, in_all; /* how many show */
} entry;

/* A template as it is seen turned. */
typedef struct pattern {
    const karst_template *source;
    int quarter_turns;
    entry *entries;
} pattern;

static karst_pos turned(karst_pos offset, int quarter_turns) {
    for (int turn = 0; turn < quarter_turns; turn++)
        offset = (karst_pos){-offset.z, offset.y, offset.x};
    return offset;
}

static size_t number_at(const pattern *seen, karst_pos offset) {
    karst_pos at = turned(offset, (4 - seen->quarter_turns) % 4);
    return karst_template_cell(
        seen->source, index_within(seen->source->size, pos_plus(at, seen->source->anchor)));
}

static void find_box(stamp *made, const pattern *seen) {
    karst_box own = box_from(pos_minus((karst_pos){0}, seen->source->anchor), seen->source->size);
    karst_box box = karst_box_between(turned(own.min, seen->quarter_turns),
                                      turned(own.max, seen->quarter_turns));
    made->min = box.min;
    made->min.y -= seen->source->foundation;
    made->max = box.max;
}

static bool add_stretch(const karst_allocator *heap, stamp *made, const pattern *seen,
                        karst_pos west) {
    int32_t lowest = -seen->source->anchor.y;
    size_t numbers[CHUNK_SIZE], count = 0;
    for (int32_t x = 0; x < CHUNK_SIZE && west.x + x <= made->max.x; x++) {
        size_t number = number_at(seen, (karst_pos){west.x + x, max_i32(west.y, lowest), west.z});
        if (number && !seen->entries[number].cells)
            numbers[count++] = number;
        seen->entries[number].cells |= 1U << x;
    }
    for (size_t i = 0; i < count; i++) {
        entry *found = &seen->entries[numbers[i]];
        karst_replaces replaces =
            west.y < lowest ? KARST_REPLACES_OPEN : seen->source->palette[numbers[i] - 1].replaces;
        stamp_row row = {found->cells,      (int16_t)west.y,
                         (int16_t)west.z,   found->block,
                         (uint8_t)replaces, (uint8_t)((west.x - made->min.x) / CHUNK_SIZE)};
        found->cells = 0;
        if ((west.y >= lowest || row.block != KARST_AIR) && !LIST_PUSH(heap, made->rows, row))
            return false;
    }
    return true;
}

static bool add_rows(const karst_allocator *heap, stamp *made, const pattern *seen) {
    for (karst_pos west = made->min; west.y <= made->max.y; west.y++)
        for (west.z = made->min.z; west.z <= made->max.z; west.z++)
            for (west.x = made->min.x; west.x <= made->max.x; west.x += CHUNK_SIZE)
                if (!add_stretch(heap, made, seen, west))
                    return false;
    return true;
}

static void find_commonest(stamp *made, const pattern *seen) {
    const entry *crown = seen->entries, *bulk = seen->entries;
    for (size_t number = 1; number <= seen->source->palette_count; number++) {
        const entry *next = &seen->entries[number];
        crown = next->on_top > crown->on_top ? next : crown;
        bulk = next->in_all > bulk->in_all ? next : bulk;
    }
    made->crown = crown->block;
    made->bulk = bulk->block;
}

static void find_outline(stamp *made, const pattern *seen) {
    int32_t volume = 0;
    for (int32_t z = made->min.z; z <= made->max.z; z++)
        for (int32_t x = made->min.x; x <= made->max.x; x++) {
            peak *highest = stamp_peak(made, x, z);
            for (int32_t y = made->max.y; y >= 0; y--) {
                entry *found = &seen->entries[number_at(seen, (karst_pos){x, y, z})];
                if (found->block == KARST_AIR)
                    continue;
                found->in_all++;
                if (!highest->height) {
                    *highest = (peak){(uint16_t)(y + 1), found->block};
                    found->on_top++;
                }
            }
            made->area += highest->height > 0;
            volume += highest->height;
        }
    made->mean_height = (volume + made->area / 2) / max_i32(made->area, 1);
    find_commonest(made, seen);
    made->stem = seen->entries[number_at(seen, (karst_pos){0})].block;
    for (size_t i = made->rows.count; i-- > 0;)
        if (made->rows.items[i].block == made->crown)
            made->crown_bottom = made->rows.items[i].y;
}

static bool compile(stamp *made, const pattern *seen, karst_blocks *blocks, karst_error *error) {
    const karst_template *source = seen->source;
    for (size_t i = 0; i < source->palette_count; i++)
        if (!blocks_intern(blocks, source->palette[i].block, &seen->entries[i + 1].block, error))
            return false;
    find_box(made, seen);
    made->peaks = heap_zeroed(blocks->heap, (size_t)source->size.x * (size_t)source->size.z,
                              sizeof *made->peaks);
    if (!made->peaks || !add_rows(blocks->heap, made, seen))
        return fail_memory(error);
    find_outline(made, seen);
    return true;
}

bool stamp_compile(stamp *made, const karst_template *source, int quarter_turns,
                   karst_blocks *blocks, karst_error *error) {
    pattern seen = {source, quarter_turns,
                    heap_zeroed(blocks->heap, source->palette_count + 1, sizeof(entry))};
    bool done = seen.entries ? compile(made, &seen, blocks, error) : fail_memory(error);
    karst_free(seen.entries);
    return done;
}

size_t stamp_first_row(const stamp *shape, int32_t y) {
    size_t low = 0, high = y > shape->min.y ? shape->rows.count : 0;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (shape->rows.items[middle].y < y)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void stamp_clear(stamp *made) {
    karst_free(made->rows.items);
    karst_free(made->peaks);
}
