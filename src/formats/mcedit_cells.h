/* The cells of a .schematic, with the states that old Minecraft worked out as it drew them. */
#pragma once

#include "base/map.h"
#include "common/geometry.h"
#include "formats/nbt.h"

enum { WIDE_ID_COUNT = 4096 };

/* Points into the file's bytes. */
typedef struct schematic {
    karst_pos size;
    const uint8_t *ids, *data;
    const uint8_t *high_bytes, *high_nibbles; /* of the ids; either may be NULL */
    size_t nibble_count;
    bool low_nibble_first;
    map block_entities; /* by index, where the payload of each starts */
    const uint8_t *end;
    word mod_names[WIDE_ID_COUNT];
} schematic;

/* SIZE_MAX outside the box. */
static inline size_t mcedit_index(const schematic *from, karst_pos pos) {
    bool inside = box_holds(box_from((karst_pos){0}, from->size), pos);
    return inside ? index_within(from->size, pos) : SIZE_MAX;
}

/* Air outside the box. */
unsigned mcedit_id(const schematic *from, karst_pos pos);
/* The lowest four of these 16 bits are the data value, and the rest come from the cell's neighbours
 * or its block entity. For a door or a tall plant they are the lower half's data, the upper half's,
 * and a bit that is set in the upper half. */
unsigned mcedit_bits(const schematic *from, karst_pos pos, unsigned id);
