/* MCEdit's .schematic, from before Minecraft 1.13: an id and four bits of data for each cell. */
#include "base/error.h"
#include "base/memory.h"
#include "formats/mcedit_cells.h"
#include "formats/mcedit_ids.h"
#include "formats/minecraft.h"
#include "formats/spelling.h"
#include "sim/cells.h"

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
    for (int32_t x = 0; x < from->size.x; x++) {
        unsigned id = mcedit_id(from, (karst_pos){x, y, z});
        unsigned bits = mcedit_bits(from, (karst_pos){x, y, z}, id);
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
        karst_pos pos = {(int32_t)nbt_integer(nbt_get(entity.item, "x"), -1),
                         (int32_t)nbt_integer(nbt_get(entity.item, "y"), -1),
                         (int32_t)nbt_integer(nbt_get(entity.item, "z"), -1)};
        size_t index = mcedit_index(from, pos);
        if (index != SIZE_MAX && !map_put(in->blocks->heap, &from->block_entities, index,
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
    schematic *from = heap_zeroed(in->blocks->heap, 1, sizeof *from);
    if (!from)
        return fail_memory(in->error);
    bool done = read_all(in, from, root);
    map_clear(&from->block_entities);
    karst_free(from);
    return done;
}
