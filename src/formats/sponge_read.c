/* Sponge's .schem, versions 1 to 3: a palette, and a varint for each cell in (y, z, x) order. */
#include "formats/minecraft.h"

#include <inttypes.h>

enum { NEWEST_VERSION = 3, VARINT_BIT_LIMIT = 35 };

static bool take_varint(byte_reader *from, uint64_t *value) {
    *value = 0;
    for (int shift = 0; shift < VARINT_BIT_LIMIT; shift += 7) {
        uint64_t byte = take_big_endian(from, 1);
        *value |= (byte & 127) << shift;
        if (byte < 128)
            return !from->overrun;
    }
    return false;
}

static bool fail_data(const intake *in) {
    return fail_damaged(in->error, "its block data does not match its size");
}

static bool read_row(intake *in, void *data, int32_t y, int32_t z, karst_block *cells) {
    (void)y, (void)z;
    uint64_t number = 0, last = UINT64_MAX;
    karst_block block = KARST_AIR;
    for (int32_t x = 0, width = karst_clip_size(in->result->clip).x; x < width; x++) {
        if (!take_varint(data, &number))
            return fail_data(in);
        if (number != last && !intake_look_up(in, last = number, &block))
            return false;
        cells[x] = block;
    }
    return true;
}

static bool read_cells(intake *in, nbt palette, nbt cells, int64_t minecraft) {
    karst_pos size = karst_clip_size(in->result->clip);
    byte_reader data = {.at = nbt_array(cells, NBT_BYTES, volume_of(size)),
                        .left = nbt_length(cells)};
    if (!data.at)
        return fail_data(in);
    if (palette.type != NBT_COMPOUND)
        return fail_damaged(in->error, "it has no palette");
    for (nbt_cursor entry = nbt_begin(palette); nbt_next(&entry);) {
        uint64_t number = (uint64_t)nbt_integer(entry.item, -1);
        if (intake_find(in, number, &(karst_block){0}))
            return fail_damaged(in->error, "its palette has number %" PRIu64 " twice", number);
        if (!minecraft_define(in, number, entry.name, minecraft))
            return false;
    }
    return intake_fill(in, (karst_pos){0}, size, read_row, &data) &&
           (data.left == 0 || fail_data(in));
}

static void omit_biomes(const intake *in, nbt palette) {
    for (nbt_cursor biome = nbt_begin(palette); nbt_next(&biome);)
        in->result->omitted[KARST_OMITTED_BIOMES]++;
}

/* Offset is passed over: it is often a place in the world that the build came from. */
bool read_sponge(intake *in, nbt schematic) {
    int64_t version = nbt_integer(nbt_get(schematic, "Version"), 0);
    if (version > NEWEST_VERSION)
        return karst_fail(in->error, KARST_ERROR_CORRUPT,
                          "it is a .schem of version %" PRId64 ", and only 1 to %d are known",
                          version, NEWEST_VERSION);
    karst_pos size = {0};
    if (!minecraft_read_size(in, schematic, &size) || !intake_begin_dense(in, size))
        return false;
    nbt container = nbt_get(schematic, "Blocks"), blocks = container.type ? container : schematic;
    in->result->omitted[KARST_OMITTED_ENTITIES] = nbt_length(nbt_get(schematic, "Entities"));
    minecraft_omit_block_entities(in, nbt_get(blocks, "BlockEntities"));
    minecraft_omit_block_entities(in, nbt_get(blocks, "TileEntities"));
    omit_biomes(in, nbt_get(schematic, "BiomePalette"));
    omit_biomes(in, nbt_get(nbt_get(schematic, "Biomes"), "Palette"));
    nbt cells = nbt_get(blocks, container.type ? "Data" : "BlockData");
    if (version == 3 && !container.type && !cells.type)
        return true; /* this version need hold no blocks */
    return read_cells(in, nbt_get(blocks, "Palette"), cells,
                      nbt_integer(nbt_get(schematic, "DataVersion"),
                                  version == 1 ? MINECRAFT_1_13_2 : MINECRAFT_1_21_4));
}
