/* The .nbt of Minecraft's structure blocks: a palette, and a list of the cells that are set. */
#include "formats/minecraft.h"

/* Any number that is missing is -1. */
static void read_triple(nbt list, int64_t values[3]) {
    const uint8_t *array = nbt_array(list, NBT_INTS, 3);
    nbt_cursor each = nbt_begin(list);
    bool more = list.type == NBT_LIST;
    for (size_t axis = 0; axis < 3; axis++) {
        more = more && nbt_next(&each);
        values[axis] = array  ? (int32_t)big_endian(array + 4 * axis, 4)
                       : more ? nbt_integer(each.item, -1)
                              : -1;
    }
}

/* A shipwreck has several, each for one kind of wood. */
static nbt first_palette(nbt root) {
    nbt_cursor several = nbt_begin(nbt_get(root, "palettes"));
    return nbt_next(&several) ? several.item : nbt_get(root, "palette");
}

static bool read_cell(intake *in, nbt cell, const int64_t size[3]) {
    int64_t at[3];
    read_triple(nbt_get(cell, "pos"), at);
    for (int axis = 0; axis < 3; axis++)
        if (at[axis] < 0 || at[axis] >= size[axis])
            return fail_damaged(in->error, "a block lies outside its size");
    minecraft_omit_block_entity(in, nbt_get(cell, "nbt"));
    karst_block block = KARST_AIR;
    return intake_look_up(in, (uint64_t)nbt_integer(nbt_get(cell, "state"), -1), &block) &&
           intake_set(in, (karst_pos){(int32_t)at[0], (int32_t)at[1], (int32_t)at[2]}, block);
}

bool read_structure(intake *in, nbt root) {
    int64_t size[3];
    read_triple(nbt_get(root, "size"), size);
    nbt cells = nbt_get(root, "blocks");
    if (cells.type != NBT_LIST)
        return fail_damaged(in->error, "its blocks are not a list");
    if (!intake_begin(in, size, nbt_length(cells)) ||
        !minecraft_define_list(in, first_palette(root),
                               nbt_integer(nbt_get(root, "DataVersion"), MINECRAFT_1_21_4)))
        return false;
    in->result->omitted[KARST_OMITTED_ENTITIES] = nbt_length(nbt_get(root, "entities"));
    for (nbt_cursor cell = nbt_begin(cells); nbt_next(&cell);)
        if (!read_cell(in, cell.item, size))
            return false;
    return true;
}
