/* MCEdit's .schematic, from before Minecraft 1.13: an id and four bits of data for each cell. */
#include "base/error.h"
#include "formats/mcedit_ids.h"
#include "formats/minecraft.h"
#include "formats/spelling.h"
#include "sim/cells.h"

#include <stdlib.h>

enum { WIDE_ID_COUNT = 4096, RED = 14 };

typedef struct schematic {
    karst_pos size;
    const uint8_t *ids, *data;
    const uint8_t *high_bytes, *high_nibbles; /* of the ids; either may be NULL */
    size_t nibble_count;
    bool low_nibble_first;
    map block_entities; /* by cell, where the payload of each starts */
    const uint8_t *end;
    word mod_names[WIDE_ID_COUNT];
} schematic;

static unsigned id_at(const schematic *from, size_t index) {
    unsigned high = from->high_bytes ? from->high_bytes[index] : 0;
    if (index < from->nibble_count)
        high = (unsigned)from->high_nibbles[index / 2] >>
               (index % 2 == from->low_nibble_first ? 4 : 0);
    return (high & 15) << 8 | from->ids[index];
}

static size_t layer_cells(const schematic *from) {
    return (size_t)from->size.x * (size_t)from->size.z;
}

static bool has_halves(unsigned id) {
    return id == ID_TALL_PLANT || id == 64 || id == 71 || (id >= 193 && id <= 197); /* doors */
}

/* Each half of a door holds only some of its states. */
static unsigned bits_of_halves(const schematic *from, size_t index, unsigned id) {
    unsigned own = from->data[index] & 15;
    bool upper = own & DATA_UPPER_HALF;
    size_t other = upper ? index - layer_cells(from) : index + layer_cells(from);
    unsigned others =
        other < volume_of(from->size) && id_at(from, other) == id ? from->data[other] & 15 : 0;
    return upper ? BITS_UPPER_HALF | own << BITS_EXTRA_SHIFT | others
                 : others << BITS_EXTRA_SHIFT | own;
}

static unsigned entity_number(const schematic *from, size_t index, const char *key, int fallback) {
    const uint8_t *start = map_get(&from->block_entities, index);
    nbt entity = {NBT_COMPOUND, {.at = start, .left = start ? (size_t)(from->end - start) : 0}};
    return (unsigned)nbt_integer(nbt_get(entity, key), fallback) & 15;
}

static bool is_under_snow(const schematic *from, size_t index) {
    size_t above = index + layer_cells(from);
    return above < volume_of(from->size) &&
           (id_at(from, above) == ID_SNOW_LAYER || id_at(from, above) == ID_SNOW);
}

static unsigned extra_bits(const schematic *from, size_t index, unsigned id) {
    switch (id) {
    case ID_GRASS:
        return is_under_snow(from, index);
    case ID_BED:
        return entity_number(from, index, "color", RED);
    case ID_SKULL:
        return entity_number(from, index, "SkullType", 0);
    case ID_BANNER:
    case ID_WALL_BANNER:
        return 15 - entity_number(from, index, "Base", 15); /* dyes ran backwards */
    default:
        return 0;
    }
}

static bool define(intake *in, const schematic *from, unsigned id, unsigned bits, uint64_t number) {
    word mod_name = from->mod_names[id];
    spelled name;
    if (mod_name.length > 0)
        (void)snprintf(name.text, sizeof name.text, "%.*s[data=%u]", (int)mod_name.length,
                       mod_name.text, bits & 15);
    else if (id < ID_COUNT && MCEDIT_BLOCKS[id])
        name = spell(MCEDIT_BLOCKS[id], bits);
    else
        (void)snprintf(name.text, sizeof name.text, "legacy:block_%u[data=%u]", id, bits & 15);
    return minecraft_define(in, number, (word){name.text, strlen(name.text)}, MINECRAFT_1_21_4);
}

static bool read_row(intake *in, void *source, int32_t y, int32_t z, karst_block *cells) {
    const schematic *from = source;
    size_t index = (size_t)y * layer_cells(from) + (size_t)z * (size_t)from->size.x;
    for (int32_t x = 0; x < from->size.x; x++, index++) {
        unsigned id = id_at(from, index);
        unsigned bits = has_halves(id) ? bits_of_halves(from, index, id)
                                       : extra_bits(from, index, id) << BITS_EXTRA_SHIFT |
                                             (from->data[index] & 15);
        uint64_t number = (uint64_t)id << 16 | bits;
        if (!intake_find(in, number, &cells[x]) &&
            !(define(in, from, id, bits, number) && intake_find(in, number, &cells[x])))
            return false;
    }
    return true;
}

/* Schematica lists the names that the ids had in its game, which mods give out as they please. */
static void read_mod_names(schematic *from, nbt mapping) {
    for (nbt_cursor entry = nbt_begin(mapping); entry.named && nbt_next(&entry);) {
        uint64_t id = (uint64_t)nbt_integer(entry.item, -1);
        char text[KARST_BLOCK_NAME_LIMIT];
        block_name name;
        if (id < WIDE_ID_COUNT && word_fill_in(first_word("*"), entry.name, text, sizeof text) &&
            block_name_read(&name, text) && strchr(name.kind, ':') && name.state_count == 0)
            from->mod_names[id] = entry.name;
    }
}

static bool read_block_entities(intake *in, schematic *from, nbt list) {
    for (nbt_cursor entity = nbt_begin(list); nbt_next(&entity);) {
        uint64_t x = (uint64_t)nbt_integer(nbt_get(entity.item, "x"), -1);
        uint64_t y = (uint64_t)nbt_integer(nbt_get(entity.item, "y"), -1);
        uint64_t z = (uint64_t)nbt_integer(nbt_get(entity.item, "z"), -1);
        if (x >= (uint64_t)from->size.x || y >= (uint64_t)from->size.y ||
            z >= (uint64_t)from->size.z)
            continue;
        if (!map_put(&from->block_entities, y * layer_cells(from) + z * (uint64_t)from->size.x + x,
                     (void *)entity.item.payload.at))
            return fail_memory(in->error);
    }
    minecraft_omit_block_entities(in, list);
    return true;
}

static bool read_all(intake *in, schematic *from, nbt root) {
    word materials = nbt_text(nbt_get(root, "Materials"));
    if (word_is(materials, "Pocket") || word_is(materials, "Classic"))
        return karst_fail(in->error, KARST_ERROR_CORRUPT,
                          "it is from Minecraft %.*s, and only Java Edition's ids are known",
                          (int)materials.length, materials.text);
    if (!minecraft_read_size(in, root, &from->size) || !intake_begin_dense(in, from->size))
        return false;
    uint64_t volume = volume_of(from->size);
    from->end = root.payload.at + root.payload.left;
    from->ids = nbt_array(nbt_get(root, "Blocks"), NBT_BYTES, volume);
    from->data = nbt_array(nbt_get(root, "Data"), NBT_BYTES, volume);
    if (!from->ids || !from->data)
        return fail_damaged(in->error, "its block data does not match its size");
    nbt nibbles = nbt_get(root, "AddBlocks");
    from->high_bytes = nbt_array(nbt_get(root, "Add"), NBT_BYTES, volume);
    from->high_nibbles = nbt_array(nibbles, NBT_BYTES, 0);
    from->nibble_count = from->high_nibbles ? 2 * nbt_length(nibbles) : 0;
    /* WorldEdit fills each byte the other way round from MCEdit and Schematica. */
    from->low_nibble_first = nbt_get(root, "WEOriginX").type || nbt_get(root, "WEOffsetX").type;
    read_mod_names(from, nbt_get(root, "SchematicaMapping"));
    in->result->omitted[KARST_OMITTED_ENTITIES] = nbt_length(nbt_get(root, "Entities"));
    return read_block_entities(in, from, nbt_get(root, "TileEntities")) &&
           intake_fill(in, (karst_pos){0}, from->size, read_row, from) &&
           intake_fit_joints(in, JOINTED_FORMS);
}

bool read_mcedit(intake *in, nbt root) {
    schematic *from = calloc(1, sizeof *from);
    if (!from)
        return fail_memory(in->error);
    bool done = read_all(in, from, root);
    map_clear(&from->block_entities);
    free(from);
    return done;
}
