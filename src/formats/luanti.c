/* Luanti's .mts: names, then every cell's number, chance and param2, in (z, y, x) order. */
#include "base/error.h"
#include "base/memory.h"
#include "formats/luanti_names.h"
#include "formats/readers.h"
#include "sim/cells.h"

enum { NEWEST_VERSION = 4, BYTES_A_NODE = 4, CHANCE_BITS = 127 };

typedef struct schematic {
    uint64_t version;
    karst_pos size;
    LIST(word) names;
    byte_list nodes;
} schematic;

static size_t name_number(const schematic *from, size_t index) {
    return big_endian(from->nodes.items + 2 * index, 2);
}

/* The top bit says only that the node may replace others. In version 1, 0 meant always. */
static bool is_never_placed(const schematic *from, size_t index) {
    unsigned chance = from->nodes.items[2 * volume_of(from->size) + index];
    return from->version > 1 && (from->version < 4 ? chance : chance & CHANCE_BITS) == 0;
}

static bool read_node(intake *in, const schematic *from, size_t index, bool upper,
                      karst_block *block) {
    size_t name = name_number(from, index);
    uint8_t param2 = from->nodes.items[3 * volume_of(from->size) + index];
    uint64_t number = (uint64_t)name << 9 | (uint64_t)upper << 8 | param2;
    if (name >= from->names.count)
        return fail_damaged(in->error, "node number %zu has no name", name);
    if (intake_find(in, number, block))
        return true;
    block_name node, translated;
    if (!intake_read_name(in, from->names.items[name], &node))
        return false;
    spelled text = luanti_translate(in->blocks, node.kind, param2, upper);
    return intake_read_name(in, first_word(text.text), &translated) &&
           intake_define(in, number, &translated) && intake_find(in, number, block);
}

/* In Minetest Game a door is one tall node, under an unseen one that holds the place. */
static bool is_top_of_door(const schematic *from, size_t index) {
    size_t name = name_number(from, index);
    return name < from->names.count && word_is(from->names.items[name], "doors:hidden");
}

/* Luanti's z runs north, so its rows are taken backwards. */
static bool read_row(intake *in, void *source, int32_t y, int32_t z, karst_block *cells) {
    const schematic *from = source;
    size_t width = (size_t)from->size.x;
    size_t index = ((size_t)(from->size.z - 1 - z) * (size_t)from->size.y + (size_t)y) * width;
    for (size_t x = 0; x < width; x++, index++) {
        bool upper = y > 0 && is_top_of_door(from, index);
        cells[x] = KARST_AIR;
        if (!is_never_placed(from, index) &&
            !read_node(in, from, upper ? index - width : index, upper, &cells[x]))
            return false;
    }
    return true;
}

static bool read_header(const intake *in, schematic *from, byte_reader *file) {
    from->version = take_big_endian(file, 2);
    from->size.x = (int32_t)take_big_endian(file, 2);
    from->size.y = (int32_t)take_big_endian(file, 2);
    from->size.z = (int32_t)take_big_endian(file, 2);
    if (from->version > NEWEST_VERSION)
        return karst_fail(in->error, KARST_ERROR_CORRUPT,
                          "it is an .mts of version %d, and only 1 to %d are known",
                          (int)from->version, NEWEST_VERSION);
    if (from->version >= 3)
        take_bytes(file, (uint64_t)from->size.y); /* the chance of each layer */
    for (uint64_t left = take_big_endian(file, 2); left > 0; left--) {
        size_t length = take_big_endian(file, 2);
        if (!LIST_PUSH(in->blocks->heap, from->names,
                       (word){(const char *)take_bytes(file, length), length}))
            return fail_memory(in->error);
    }
    return !file->overrun || fail_cut_short(in->error);
}

static bool read_all(intake *in, schematic *from, byte_reader file) {
    if (!read_header(in, from, &file) || !intake_begin_dense(in, from->size))
        return false;
    size_t size = BYTES_A_NODE * volume_of(from->size);
    if (!unpack(in->blocks->heap, file, size < KARST_FILE_BYTE_LIMIT ? size : KARST_FILE_BYTE_LIMIT,
                &from->nodes, in->error))
        return false;
    if (from->nodes.count != size)
        return fail_damaged(in->error, "its nodes do not match its size");
    return intake_fill(in, (karst_pos){0}, from->size, read_row, from) &&
           intake_fit_joints(in, JOINTED_FORMS & ~(1U << KARST_FORM_STAIRS));
}

bool read_luanti(intake *in, byte_reader file) {
    schematic from = {0};
    bool done = read_all(in, &from, file);
    karst_free(from.names.items);
    karst_free(from.nodes.items);
    return done;
}
