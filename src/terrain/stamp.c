#include "terrain/stamp.h"

#include "base/error.h"

#include <stdlib.h>

enum { ENTRY_LIMIT = KARST_TEMPLATE_BLOCK_LIMIT + 1 };

/* A template as it is seen turned. Entries are numbered as its cells number them. */
typedef struct pattern {
    const karst_template *source;
    int quarter_turns;
    karst_block blocks[ENTRY_LIMIT];
} pattern;

static karst_pos turned(karst_pos offset, int quarter_turns) {
    for (int turn = 0; turn < quarter_turns; turn++)
        offset = (karst_pos){-offset.z, offset.y, offset.x};
    return offset;
}

static uint8_t entry_at(const pattern *seen, karst_pos offset) {
    karst_pos at = turned(offset, (4 - seen->quarter_turns) % 4);
    karst_pos anchor = seen->source->anchor, size = seen->source->size;
    return seen->source
        ->cells[((at.y + anchor.y) * size.z + at.z + anchor.z) * size.x + at.x + anchor.x];
}

static void find_box(stamp *made, const pattern *seen) {
    karst_pos anchor = seen->source->anchor, size = seen->source->size;
    karst_pos a = turned((karst_pos){-anchor.x, -anchor.y, -anchor.z}, seen->quarter_turns);
    karst_pos b =
        turned((karst_pos){size.x - 1 - anchor.x, size.y - 1 - anchor.y, size.z - 1 - anchor.z},
               seen->quarter_turns);
    made->min = (karst_pos){min_i32(a.x, b.x), a.y - seen->source->foundation, min_i32(a.z, b.z)};
    made->max = (karst_pos){max_i32(a.x, b.x), b.y, max_i32(a.z, b.z)};
}

static bool add_rows(stamp *made, const pattern *seen, int32_t y, int32_t z) {
    int32_t lowest = -seen->source->anchor.y;
    uint32_t cells[ENTRY_LIMIT] = {0};
    for (int32_t x = made->min.x; x <= made->max.x; x++)
        cells[entry_at(seen, (karst_pos){x, max_i32(y, lowest), z})] |= 1U << (x - made->min.x);
    for (size_t entry = 1; entry <= seen->source->palette_count; entry++) {
        karst_replaces replaces =
            y < lowest ? KARST_REPLACES_OPEN : seen->source->palette[entry - 1].replaces;
        stamp_row row = {cells[entry], (int16_t)y, (int16_t)z, seen->blocks[entry],
                         (uint16_t)replaces};
        if (row.cells && (y >= lowest || row.block != KARST_AIR) && !LIST_PUSH(made->rows, row))
            return false;
    }
    return true;
}

static karst_block commonest(const pattern *seen, const uint32_t counts[ENTRY_LIMIT]) {
    size_t best = 0;
    for (size_t entry = 1; entry < ENTRY_LIMIT; entry++)
        best = counts[entry] > counts[best] ? entry : best;
    return seen->blocks[best];
}

static void find_outline(stamp *made, const pattern *seen) {
    uint32_t on_top[ENTRY_LIMIT] = {0}, in_all[ENTRY_LIMIT] = {0};
    int32_t volume = 0;
    for (int32_t z = made->min.z; z <= made->max.z; z++)
        for (int32_t x = made->min.x; x <= made->max.x; x++) {
            peak *highest = stamp_peak(made, x, z);
            for (int32_t y = made->max.y; y >= 0; y--) {
                uint8_t entry = entry_at(seen, (karst_pos){x, y, z});
                bool shows = seen->blocks[entry] != KARST_AIR;
                in_all[entry] += shows;
                if (shows && !highest->height) {
                    *highest = (peak){(uint16_t)(y + 1), seen->blocks[entry]};
                    on_top[entry]++;
                }
            }
            made->area += highest->height > 0;
            volume += highest->height;
        }
    made->mean_height = (volume + made->area / 2) / max_i32(made->area, 1);
    made->crown = commonest(seen, on_top);
    made->bulk = commonest(seen, in_all);
    made->stem = seen->blocks[entry_at(seen, (karst_pos){0})];
    for (size_t i = made->rows.count; i-- > 0;)
        if (made->rows.items[i].block == made->crown)
            made->crown_bottom = made->rows.items[i].y;
}

bool stamp_compile(stamp *made, const karst_template *source, int quarter_turns,
                   karst_blocks *blocks, karst_error *error) {
    pattern seen = {.source = source, .quarter_turns = quarter_turns};
    for (size_t i = 0; i < source->palette_count; i++)
        if (!blocks_intern(blocks, source->palette[i].block, &seen.blocks[i + 1], error))
            return false;
    find_box(made, &seen);
    made->peaks = calloc((size_t)source->size.x * (size_t)source->size.z, sizeof *made->peaks);
    if (!made->peaks)
        return fail_memory(error);
    for (int32_t y = made->min.y; y <= made->max.y; y++)
        for (int32_t z = made->min.z; z <= made->max.z; z++)
            if (!add_rows(made, &seen, y, z))
                return fail_memory(error);
    find_outline(made, &seen);
    return true;
}

void stamp_clear(stamp *made) {
    free(made->rows.items);
    free(made->peaks);
}
