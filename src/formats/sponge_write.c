/* Writes version 2 of .schem, which more programs read than version 3. */
#include "base/error.h"
#include "base/memory.h"
#include "formats/minecraft.h"
#include "formats/writers.h"
#include "karst/watch.h"

enum { VERSION = 2, VARINT_ROOM = 3 };

typedef struct sponge {
    outlet *out;
    karst_pos size;
    byte_writer tags;
    uint16_t numbers[KARST_BLOCK_LIMIT]; /* in the file's palette, by block */
    uint8_t row[UINT16_MAX * VARINT_ROOM];
} sponge;

bool sponge_holds(karst_box box, karst_error *error) {
    double width = 1.0 + box.max.x - box.min.x, length = 1.0 + box.max.z - box.min.z;
    /* Sides are unsigned, but many readers take them as signed. */
    return (width <= INT16_MAX && length <= INT16_MAX &&
            width * length * (1.0 + box.max.y - box.min.y) < KARST_FILE_CELL_LIMIT) ||
           karst_fail(error, KARST_ERROR_INVALID,
                      "a .schem may have %d cells along a side, and under %d in all; export the "
                      "box in parts",
                      INT16_MAX, KARST_FILE_CELL_LIMIT);
}

/* Minecraft brings the names of an older version up to date, and `grass` was renamed after this. */
static int32_t minecraft_version(const outlet *out) {
    karst_block grass = KARST_AIR;
    return karst_blocks_parse(out->blocks, "grass", &grass, NULL) && out->counts[grass] > 0
               ? MINECRAFT_1_20_1
               : MINECRAFT_1_21_4;
}

static void put_entry(byte_writer *to, const char *name, uint16_t number) {
    char full[sizeof USUAL_NAMESPACE + KARST_BLOCK_NAME_LIMIT];
    bool namespaced = name[strcspn(name, ":[")] == ':';
    (void)snprintf(full, sizeof full, "%s%s", namespaced ? "" : USUAL_NAMESPACE,
                   strcmp(name, "cauldron[level=0]") == 0 ? "cauldron" : name);
    nbt_put_integer(to, NBT_INT, full, number);
}

/* Returns how many bytes the cells will take. */
static uint64_t put_palette(sponge *file) {
    const outlet *out = file->out;
    uint16_t count = 0;
    uint64_t bytes = 0;
    nbt_put_name(&file->tags, NBT_COMPOUND, "Palette");
    for (size_t block = 0; block < KARST_BLOCK_LIMIT; block++) {
        if (out->counts[block] == 0)
            continue;
        bytes += out->counts[block] * (count < 1 << 7 ? 1 : count < 1 << 14 ? 2 : 3);
        file->numbers[block] = count++;
        put_entry(&file->tags, karst_blocks_def(out->blocks, (karst_block)block)->name,
                  file->numbers[block]);
    }
    put_big_endian(&file->tags, NBT_NONE, 1);
    nbt_put_integer(&file->tags, NBT_INT, "PaletteMax", count);
    return bytes;
}

static void put_row(sponge *file, const karst_block *cells) {
    uint8_t *end = file->row;
    for (int32_t x = 0; x < file->size.x; x++) {
        unsigned number = file->numbers[cells[x]];
        for (; number >= 128; number >>= 7)
            *end++ = (uint8_t)(number | 128);
        *end++ = (uint8_t)number;
    }
    put_bytes(&file->tags, file->row, (size_t)(end - file->row));
}

static bool put_cells(sponge *file) {
    const outlet *out = file->out;
    karst_pos size = file->size;
    karst_block *cells =
        heap_allocate(file->tags.heap, (size_t)size.x * (size_t)size.z * sizeof *cells);
    if (!cells)
        return fail_memory(out->error);
    bool done = true;
    for (int32_t y = 0; done && y < size.y; y++) {
        karst_box layer = {{0, y, 0}, {size.x - 1, y, size.z - 1}};
        done = karst_clip_read(out->clip, layer, cells, out->error) &&
               karst_world_progress(out->world, (double)y / size.y, out->error);
        for (int32_t z = 0; done && z < size.z; z++)
            put_row(file, cells + (size_t)z * (size_t)size.x);
    }
    karst_free(cells);
    return done;
}

static bool put_schematic(sponge *file) {
    byte_writer *to = &file->tags;
    nbt_put_name(to, NBT_COMPOUND, "Schematic");
    nbt_put_integer(to, NBT_INT, "Version", VERSION);
    nbt_put_integer(to, NBT_INT, "DataVersion", minecraft_version(file->out));
    nbt_put_integer(to, NBT_SHORT, "Width", file->size.x);
    nbt_put_integer(to, NBT_SHORT, "Height", file->size.y);
    nbt_put_integer(to, NBT_SHORT, "Length", file->size.z);
    nbt_put_name(to, NBT_INTS, "Offset");
    put_big_endian(to, 3, 4);
    put_bytes(to, (int32_t[3]){0}, 3 * sizeof(int32_t));
    uint64_t cell_bytes = put_palette(file);
    nbt_put_name(to, NBT_BYTES, "BlockData");
    put_big_endian(to, cell_bytes, 4);
    to->too_large |= to->bytes.count + cell_bytes > KARST_FILE_BYTE_LIMIT;
    if (!writer_check(to, file->out->error) || !put_cells(file))
        return false;
    nbt_put_name(to, NBT_LIST, "BlockEntities");
    put_big_endian(to, NBT_COMPOUND, 1);
    put_big_endian(to, 0, 4);
    put_big_endian(to, NBT_NONE, 1);
    return writer_check(to, file->out->error);
}

bool write_sponge(outlet *out) {
    sponge *file = heap_zeroed(out->file.heap, 1, sizeof *file);
    if (!file)
        return fail_memory(out->error);
    file->out = out;
    file->tags.heap = out->file.heap;
    file->size = karst_clip_size(out->clip);
    bool done =
        put_schematic(file) && pack_as_gzip(&file->tags.bytes, &out->file, out->world, out->error);
    karst_free(file->tags.bytes.items);
    karst_free(file);
    return done;
}
