#include "pack/library.h"
#include "pack/materials.h"
#include "pack/model.h"
#include "pack/names.h"
#include "pack/states.h"

#include <string.h>

static words BLOCK_KEYS = {"name",        "title",   "states",    "texture",  "pass", "model",
                           "fluid",       "level",   "glow",      "emissive", "dims", "passable",
                           "unbreakable", "support", "placed_as", NULL};
static words PASSES = {"opaque", "cutout", "blended", NULL};
static words FLUIDS = {"none", "water", "lava", NULL};
static words FACES = {"west", "east", "down", "up", "north", "south", NULL};
static words TEXTURE_KEYS = {"west", "east", "down", "up", "north", "south", "all", NULL};

static uint16_t read_material_flags(const table *block, const karst_block_def *def) {
    bool glows = def->glow[0] || def->glow[1] || def->glow[2];
    return (uint16_t)((def->fluid == KARST_FLUID_WATER ? PACK_MATERIAL_WATER : 0) |
                      (def->fluid == KARST_FLUID_LAVA ? PACK_MATERIAL_LAVA : 0) |
                      (table_boolean(block, "emissive", glows) ? PACK_MATERIAL_EMISSIVE : 0));
}

static void read_materials(const table *block, const char *name, karst_block_def *def) {
    lua_State *lua = block->lua;
    const char *textures[KARST_FACE_COUNT] = {0};
    const char *others = name;
    if (table_push(block, "texture")) {
        if (lua_istable(lua, -1)) {
            const char *what = lua_pushfstring(lua, "%s: texture", block->what);
            table faces = table_open(lua, -2, what, TEXTURE_KEYS);
            for (int face = 0; face < KARST_FACE_COUNT; face++)
                textures[face] = table_string(&faces, FACES[face]);
            const char *all = table_string(&faces, "all");
            others = all ? all : name;
        } else {
            others = table_string(block, "texture");
        }
    }
    uint16_t flags = read_material_flags(block, def);
    uint16_t shared = 0;
    for (int face = 0; face < KARST_FACE_COUNT; face++) {
        if (!textures[face] && !shared)
            shared = materials_find(lua, block->what, others, flags);
        def->materials[face] =
            textures[face] ? materials_find(lua, block->what, textures[face], flags) : shared;
    }
}

static karst_block_def read_state(const table *block, const char *name) {
    int support = table_choice(block, "support", FACES, -1);
    karst_block_def def = {
        .pass = (karst_pass)table_choice(block, "pass", PASSES, KARST_PASS_OPAQUE),
        .fluid = (karst_fluid)table_choice(block, "fluid", FLUIDS, KARST_FLUID_NONE),
        .fluid_level = (uint8_t)table_integer(block, "level", 0, KARST_FLUID_FALLING),
        .passable = table_boolean(block, "passable", false),
        .unbreakable = table_boolean(block, "unbreakable", false),
        .needs_support = support >= 0,
        .support = support >= 0 ? (karst_face)support : KARST_FACE_DOWN,
        .placed_as = table_string(block, "placed_as"),
    };
    table_integers(block, "glow", KARST_LIGHT_MAX, def.glow, 3);
    table_integers(block, "dims", KARST_LIGHT_MAX, def.dims, KARST_CHANNEL_COUNT);
    model_read(block, &def);
    if (def.fluid && def.model)
        script_fail(block->lua, "%s: a fluid cannot have a model", block->what);
    if (!def.fluid && def.fluid_level)
        script_fail(block->lua, "%s: only a fluid has a level", block->what);
    if (def.placed_as && !name_is_claimed(block->lua, "block", def.placed_as))
        script_fail(block->lua, "%s: placed_as must name an earlier block, not \"%s\"", block->what,
                    def.placed_as);
    read_materials(block, name, &def);
    return def;
}

/* "oak_planks" gives "Oak Planks". */
static const char *title_from_name(lua_State *lua, const char *name) {
    char *title = script_allocate(lua, strlen(name) + 1);
    for (size_t i = 0; name[i]; i++) {
        bool capital = (i == 0 || name[i - 1] == '_') && name[i] >= 'a';
        title[i] = (char)(name[i] == '_' ? ' ' : capital ? name[i] - 'a' + 'A' : name[i]);
    }
    return title;
}

int define_block(lua_State *lua) {
    pack_set *packs = script_host(lua);
    lua_settop(lua, 1);
    table block = table_open(lua, 1, "block", BLOCK_KEYS);
    const char *name = name_claim(&block);
    if (strcmp(name, "air") == 0)
        script_fail(lua, "there is already a block called air");
    const char *plain_title = title_from_name(lua, name);
    states all = states_read(&block);
    int top = lua_gettop(lua);
    for (size_t number = 0; number < all.count; number++) {
        const char *full_name = states_push(&block, &all, name, number);
        block.argument = lua_gettop(lua);
        karst_block_def def = read_state(&block, name);
        def.name = full_name;
        const char *title = table_string(&block, "title");
        if (packs->block_count == KARST_BLOCK_LIMIT - 1)
            script_fail(lua, "packs may define at most %d block states", KARST_BLOCK_LIMIT - 1);
        packs->titles[packs->block_count] = title ? title : plain_title;
        packs->blocks[packs->block_count++] = def;
        lua_settop(lua, top);
    }
    return 0;
}
