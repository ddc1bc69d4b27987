#include "formats/minecraft.h"

#include "voxel/blocks.h"

static const char *const RENAMED[][2] = {
    {"cave_air", "air"},         {"void_air", "air"},        {"structure_void", "air"},
    {"grass_path", "dirt_path"}, {"sign", "oak_sign"},       {"wall_sign", "oak_wall_sign"},
    {"iron_chain", "chain"},     {"flowing_water", "water"}, {"flowing_lava", "lava"},
};

static bool is_wall(const char *kind) {
    const char *last_word = strrchr(kind, '_');
    return last_word && strcmp(last_word, "_wall") == 0 && !strchr(kind, ':');
}

/* The arms of walls were true or false until 1.16. */
static void update_arms(block_name *name) {
    for (struct block_state *state = name->states; state < name->states + name->state_count;
         state++) {
        if (strcmp(state->key, "up") == 0 || strcmp(state->key, "waterlogged") == 0)
            continue;
        if (strcmp(state->value, "true") == 0)
            state->value = "low";
        else if (strcmp(state->value, "false") == 0)
            state->value = "none";
    }
}

/* Tools often give the wrong version, so it counts only where a name has had two meanings. */
static void update(const karst_blocks *blocks, block_name *name, int64_t version) {
    for (size_t i = 0; i < LENGTH(RENAMED); i++)
        if (strcmp(name->kind, RENAMED[i][0]) == 0 && !blocks_find(blocks, name->kind))
            name->kind = RENAMED[i][1];
    if (version < MINECRAFT_18W43A && strcmp(name->kind, "stone_slab") == 0)
        name->kind = "smooth_stone_slab";
    if (strcmp(name->kind, "cauldron") == 0 && name->state_count == 1 &&
        strcmp(name->states[0].value, "0") != 0)
        name->kind = "water_cauldron";
    if (strcmp(name->kind, "air") == 0)
        name->state_count = 0;
    if (is_wall(name->kind))
        update_arms(name);
}

bool minecraft_define(intake *in, uint64_t number, word text, int64_t version) {
    /* Some tools put a block entity's data after the name. */
    const char *data = memchr(text.text, '{', text.length);
    block_name name;
    if (!intake_read_name(in, data ? (word){text.text, (size_t)(data - text.text)} : text, &name))
        return false;
    update(in->blocks, &name, version);
    return intake_define(in, number, &name);
}

/* One character over the limit, so that a name which is cut off is refused. */
typedef struct long_name {
    char text[KARST_BLOCK_NAME_LIMIT + 1];
    size_t length;
} long_name;

static void extend(long_name *name, word more) {
    for (size_t i = 0; i < more.length && name->length < sizeof name->text; i++)
        name->text[name->length++] = more.text[i];
}

static nbt either(nbt first, nbt second) {
    return first.type ? first : second;
}

/* Minecraft 26.3 renamed the keys, and writes a block in its usual state as a bare name. In a list
 * that has compounds too, that lies in one under an empty key. */
static long_name name_of_entry(nbt entry) {
    nbt kind = either(either(nbt_get(entry, "Name"), nbt_get(entry, "id")),
                      either(nbt_get(entry, ""), entry));
    nbt states = either(nbt_get(entry, "Properties"), nbt_get(entry, "properties"));
    long_name name = {0};
    extend(&name, nbt_text(kind));
    size_t count = 0;
    for (nbt_cursor state = nbt_begin(states); nbt_next(&state);) {
        extend(&name, first_word(count++ ? "," : "["));
        extend(&name, state.name);
        extend(&name, first_word("="));
        extend(&name, nbt_text(state.item));
    }
    extend(&name, first_word(count ? "]" : ""));
    return name;
}

bool minecraft_define_list(intake *in, nbt palette, int64_t version) {
    map_clear(&in->meanings);
    uint64_t number = 0;
    for (nbt_cursor entry = nbt_begin(palette); nbt_next(&entry); number++) {
        long_name name = name_of_entry(entry.item);
        if (!minecraft_define(in, number, (word){name.text, name.length}, version))
            return false;
    }
    return true;
}

bool minecraft_read_size(const intake *in, nbt schematic, karst_pos *size) {
    static const char *const KEYS[] = {"Width", "Height", "Length"};
    int32_t sides[3];
    for (size_t axis = 0; axis < LENGTH(KEYS); axis++) {
        nbt tag = nbt_get(schematic, KEYS[axis]);
        int64_t side = tag.type == NBT_SHORT ? (uint16_t)nbt_integer(tag, 0) : nbt_integer(tag, -1);
        if (side < 0 || side > UINT16_MAX)
            return fail_damaged(in->error, "its %s is missing or too large", KEYS[axis]);
        sides[axis] = (int32_t)side;
    }
    *size = (karst_pos){sides[0], sides[1], sides[2]};
    return true;
}

void minecraft_omit_block_entity(const intake *in, nbt entity) {
    nbt wrapped = nbt_get(entity, "Data");
    entity = wrapped.type == NBT_COMPOUND ? wrapped : entity;
    nbt items = nbt_get(entity, "Items");
    if (nbt_length(items) > 0 || nbt_get(entity, "LootTable").type)
        in->result->omitted[KARST_OMITTED_CONTENTS]++;
    else if (entity.type && !items.type)
        in->result->omitted[KARST_OMITTED_BLOCK_DATA]++;
}

void minecraft_omit_block_entities(const intake *in, nbt list) {
    for (nbt_cursor entity = nbt_begin(list); nbt_next(&entity);)
        minecraft_omit_block_entity(in, entity.item);
}
