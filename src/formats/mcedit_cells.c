#include "formats/mcedit_cells.h"

#include "sim/states.h"

enum {
    ID_AIR = 0,
    ID_GRASS = 2,
    ID_BED = 26,
    ID_CHEST = 54,
    ID_WIRE = 55,
    ID_SNOW_LAYER = 78,
    ID_SNOW = 80,
    ID_REPEATER = 93,
    ID_LIT_REPEATER = 94,
    ID_POT = 140,
    ID_SKULL = 144,
    ID_TRAPPED_CHEST = 146,
    ID_BANNER = 176,
    ID_WALL_BANNER = 177,
};

enum { DATA_UPPER_HALF = 8, DATA_BITS = 4, RED = 14 };

/* The doors and the tall plants. */
static const uint8_t TWO_HALVES[] = {64, 71, 175, 193, 194, 195, 196, 197};
/* What wire runs to: itself, and whatever gives power. */
static const uint8_t SOURCES[] = {ID_WIRE, 28,  69,  70,  72,  75,  76,  77,  131,
                                  143,     146, 147, 148, 149, 150, 151, 152, 178};

static bool is_among(unsigned id, const uint8_t *ids, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (ids[i] == id)
            return true;
    return false;
}

unsigned mcedit_id(const schematic *from, karst_pos pos) {
    size_t index = mcedit_index(from, pos);
    if (index == SIZE_MAX)
        return ID_AIR;
    unsigned high = from->high_bytes ? from->high_bytes[index] : 0;
    if (index < from->nibble_count)
        high = (unsigned)from->high_nibbles[index / 2] >>
               (index % 2 == from->low_nibble_first ? 4 : 0);
    return (high & 15) << 8 | from->ids[index];
}

static unsigned id_beside(const schematic *from, karst_pos pos, karst_face side) {
    return mcedit_id(from, karst_pos_beside(pos, side));
}

static unsigned data_at(const schematic *from, karst_pos pos) {
    return from->data[mcedit_index(from, pos)] & 15;
}

static unsigned bits_of_halves(const schematic *from, karst_pos pos, unsigned id) {
    unsigned own = data_at(from, pos);
    bool upper = own & DATA_UPPER_HALF;
    karst_pos other = karst_pos_beside(pos, upper ? KARST_FACE_DOWN : KARST_FACE_UP);
    unsigned others = mcedit_id(from, other) == id ? data_at(from, other) : 0;
    return upper ? 1 << 2 * DATA_BITS | own << DATA_BITS | others : others << DATA_BITS | own;
}

static nbt entity_tag(const schematic *from, karst_pos pos, const char *key) {
    const uint8_t *start = map_get(&from->block_entities, mcedit_index(from, pos));
    return nbt_get(
        (nbt){NBT_COMPOUND, {.at = start, .left = start ? (size_t)(from->end - start) : 0}}, key);
}

static unsigned entity_number(const schematic *from, karst_pos pos, const char *key, int fallback) {
    return (unsigned)nbt_integer(entity_tag(from, pos, key), fallback) & 15;
}

/* Its place among the pots in MCEDIT_BLOCKS. Items had numbers until 1.8. */
static unsigned potted_plant(const schematic *from, karst_pos pos) {
    static const struct {
        const char *name;
        unsigned id, kinds;
    } PLANTS[] = {{"minecraft:sapling", 6, 6},         {"minecraft:red_flower", 38, 9},
                  {"minecraft:yellow_flower", 37, 1},  {"minecraft:red_mushroom", 40, 1},
                  {"minecraft:brown_mushroom", 39, 1}, {"minecraft:cactus", 81, 1},
                  {"minecraft:deadbush", 32, 1},       {"minecraft:tallgrass", 31, 1}};
    nbt item = entity_tag(from, pos, "Item");
    for (unsigned i = 0, first = 1; i < LENGTH(PLANTS); first += PLANTS[i++].kinds)
        if (word_is(nbt_text(item), PLANTS[i].name) || nbt_integer(item, 0) == PLANTS[i].id)
            return first + entity_number(from, pos, "Data", 0) % PLANTS[i].kinds;
    return 0;
}

/* Single, left or right, as the chest itself looks out. */
static unsigned chest_type(const schematic *from, karst_pos pos, unsigned id) {
    static const karst_face LEFT_HANDS[] = {KARST_FACE_WEST, KARST_FACE_EAST, KARST_FACE_SOUTH,
                                            KARST_FACE_NORTH};
    karst_face left = LEFT_HANDS[(data_at(from, pos) + 2) % 4];
    return id_beside(from, pos, opposite(left)) == id ? 1
           : id_beside(from, pos, left) == id         ? 2
                                                      : 0;
}

/* None, side or up. */
static unsigned wire_arm(const schematic *from, karst_pos pos, karst_face side) {
    karst_pos next = karst_pos_beside(pos, side);
    unsigned id = mcedit_id(from, next);
    if (id == ID_REPEATER || id == ID_LIT_REPEATER)
        return data_at(from, next) % 2 == (side <= KARST_FACE_EAST);
    if (is_among(id, SOURCES, LENGTH(SOURCES)))
        return 1;
    if (id == ID_AIR)
        return id_beside(from, next, KARST_FACE_DOWN) == ID_WIRE;
    bool climbs = id_beside(from, next, KARST_FACE_UP) == ID_WIRE &&
                  id_beside(from, pos, KARST_FACE_UP) == ID_AIR;
    return climbs ? 2 : 0;
}

/* Two bits for each side. A wire with one arm runs straight through. */
static unsigned wire_arms(const schematic *from, karst_pos pos) {
    unsigned arms = 0, count = 0, last = 0;
    for (unsigned i = 0; i < LENGTH(LEVEL_FACES); i++) {
        unsigned arm = wire_arm(from, pos, LEVEL_FACES[i]);
        arms |= arm << 2 * i;
        count += arm != 0;
        last = arm ? i : last;
    }
    return count == 1 ? arms | 1U << 2 * (last ^ 1) : arms;
}

static unsigned extra_bits(const schematic *from, karst_pos pos, unsigned id) {
    switch (id) {
    case ID_GRASS:
        return id_beside(from, pos, KARST_FACE_UP) == ID_SNOW_LAYER ||
               id_beside(from, pos, KARST_FACE_UP) == ID_SNOW;
    case ID_BED:
        return entity_number(from, pos, "color", RED);
    case ID_CHEST:
    case ID_TRAPPED_CHEST:
        return chest_type(from, pos, id);
    case ID_WIRE:
        return wire_arms(from, pos);
    case ID_POT:
        return potted_plant(from, pos);
    case ID_SKULL:
        return entity_number(from, pos, "SkullType", 0);
    case ID_BANNER:
    case ID_WALL_BANNER:
        return 15 - entity_number(from, pos, "Base", 15); /* dyes ran backwards */
    default:
        return 0;
    }
}

unsigned mcedit_bits(const schematic *from, karst_pos pos, unsigned id) {
    return is_among(id, TWO_HALVES, LENGTH(TWO_HALVES))
               ? bits_of_halves(from, pos, id)
               : extra_bits(from, pos, id) << DATA_BITS | data_at(from, pos);
}
