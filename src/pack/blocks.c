/* karst.block: from a table to a definition of each state. */
#include "common/numbers.h"
#include "pack/library.h"
#include "pack/materials.h"
#include "pack/model.h"
#include "pack/names.h"
#include "pack/sounds.h"
#include "pack/states.h"

#include <string.h>

/* What `like` stands for. */
#define SHAPE_KEYS "states", "form", "model", "support", "passable", "climbable", "replaceable"

static words BLOCK_KEYS = {"name",       "title",       "like",  SHAPE_KEYS,  "texture", "tint",
                           "biome_tint", "emissive",    "pass",  "glow",      "dims",    "fluid",
                           "level",      "unbreakable", "falls", "placed_as", "sound",   NULL};
static words PASSES = {"opaque", "cutout", "blended", NULL};
static words FLUIDS = {"none", "water", "lava", NULL};
static words FORMS = {"plain", "axis",   "facing", "away",     "spout", "mounted", "lantern",
                      "slab",  "stairs", "door",   "trapdoor", "gate",  "fence",   "wall",
                      "pane",  "bed",    "tall",   "stalk",    NULL};
static words SOUNDS = {"stone", "wood",  "soil",  "grass", "leaves", "sand", "gravel", "snow",
                       "glass", "metal", "cloth", "mud",   "water",  "lava", NULL};

_Static_assert(LENGTH(SOUNDS) == PACK_SOUND_COUNT + 1, "every sound has a name");
_Static_assert(LENGTH(FORMS) == KARST_FORM_COUNT + 1, "every form has a name");

static const char SHAPES[] = "karst.shapes";

/* The part of a state that blocks which are alike do not share. */
typedef struct substance {
    const char *title, *placed_as;
    uint16_t materials[KARST_FACE_COUNT];
    karst_pass pass;
    pack_sound sound;
    karst_fluid fluid;
    uint8_t fluid_level, glow[3], dims[KARST_CHANNEL_COUNT];
    bool unbreakable, falls;
} substance;

static void read_shape(const table *block, void *result) {
    int support = table_choice(block, "support", SIDES, -1);
    karst_block_def *shape = result;
    *shape = (karst_block_def){
        .form = (karst_form)table_choice(block, "form", FORMS, KARST_FORM_PLAIN),
        .passable = table_boolean(block, "passable", false),
        .climbable = table_boolean(block, "climbable", false),
        .replaceable = table_boolean(block, "replaceable", false),
        .needs_support = support >= 0,
        .support = support >= 0 ? (karst_face)support : KARST_FACE_DOWN,
    };
    model_read(block, shape);
}

static pack_material usual_style(const substance *made) {
    bool glows = made->glow[0] || made->glow[1] || made->glow[2];
    pack_material style = PLAIN_STYLE;
    style.flags = (uint16_t)((made->fluid == KARST_FLUID_WATER ? PACK_MATERIAL_WATER : 0) |
                             (made->fluid == KARST_FLUID_LAVA ? PACK_MATERIAL_LAVA : 0) |
                             (glows ? PACK_MATERIAL_EMISSIVE : 0));
    return style;
}

static void read_substance(const table *block, void *result) {
    substance *made = result;
    *made = (substance){
        .title = table_string(block, "title"),
        .placed_as = table_string(block, "placed_as"),
        .pass = (karst_pass)table_choice(block, "pass", PASSES, KARST_PASS_OPAQUE),
        .sound = (pack_sound)table_choice(block, "sound", SOUNDS, PACK_SOUND_STONE),
        .fluid = (karst_fluid)table_choice(block, "fluid", FLUIDS, KARST_FLUID_NONE),
        .fluid_level = (uint8_t)table_integer(block, "level", 0, KARST_FLUID_FALLING),
        .unbreakable = table_boolean(block, "unbreakable", false),
        .falls = table_boolean(block, "falls", false),
    };
    table_integers(block, "glow", KARST_LIGHT_MAX, made->glow, 3);
    table_integers(block, "dims", KARST_LIGHT_MAX, made->dims, KARST_CHANNEL_COUNT);
    if (!made->fluid && made->fluid_level)
        script_fail(block->lua, "%s: only a fluid has a level", block->what);
    if (made->placed_as && !name_is_claimed(block->lua, "block", made->placed_as))
        script_fail(block->lua, "%s: placed_as must name an earlier block, not \"%s\"", block->what,
                    made->placed_as);
    materials_read(block, materials_read_style(block, usual_style(made)),
                   table_string(block, "name"), made->materials);
}

/* These two push a userdata with the shape of each state, whose user value is the states. */

static void push_new_shapes(table *block) {
    lua_State *lua = block->lua;
    const states *all = states_push(block);
    block->argument = lua_gettop(lua);
    void *shapes = lua_newuserdatauv(lua, all->count * sizeof(karst_block_def), 1);
    states_map(block, read_shape, shapes, sizeof(karst_block_def));
    lua_pushvalue(lua, block->argument);
    lua_setiuservalue(lua, -2, 1);
}

static void push_shapes_like(table *block, const char *other) {
    static words OWN = {SHAPE_KEYS, NULL};
    lua_State *lua = block->lua;
    for (int i = 0; OWN[i]; i++)
        if (table_push(block, OWN[i]))
            script_fail(lua, "%s is like %s, so it cannot have its own %s", block->what, other,
                        OWN[i]);
    script_push_registry(lua, SHAPES);
    if (lua_getfield(lua, -1, other) == LUA_TNIL)
        script_fail(lua, "%s: like must name an earlier block, not \"%s\"", block->what, other);
    lua_getiuservalue(lua, -1, 1);
    lua_insert(lua, -2);
    block->argument = lua_gettop(lua) - 1;
}

static const karst_block_def *read_shapes(table *block, const char *name) {
    lua_State *lua = block->lua;
    const char *other = table_string(block, "like");
    if (other)
        push_shapes_like(block, other);
    else
        push_new_shapes(block);
    const karst_block_def *shapes = lua_touserdata(lua, -1);
    script_push_registry(lua, SHAPES);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, name);
    return shapes;
}

static karst_block_def combine(const karst_block_def *shape, const substance *made) {
    karst_block_def def = *shape;
    for (int face = 0; face < KARST_FACE_COUNT; face++)
        if (!def.materials[face])
            def.materials[face] = made->materials[face];
    def.placed_as = made->placed_as;
    def.pass = made->pass;
    def.fluid = made->fluid;
    def.fluid_level = made->fluid_level;
    def.unbreakable = made->unbreakable;
    def.falls = made->falls;
    memcpy(def.glow, made->glow, sizeof def.glow);
    memcpy(def.dims, made->dims, sizeof def.dims);
    return def;
}

static void waterlog(karst_block_def *def, const karst_block_def *water) {
    def->fluid = KARST_FLUID_WATER;
    for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++)
        if (def->dims[channel] < water->dims[channel])
            def->dims[channel] = water->dims[channel];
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

static void add_states(const table *block, const char *name, const karst_block_def *shapes,
                       const substance *substances) {
    pack_set *packs = script_host(block->lua);
    const states *all = lua_touserdata(block->lua, block->argument);
    const char *plain_title = title_from_name(block->lua, name);
    const char *full_name = states_names(block, all, name);
    if (packs->block_count + all->count >= KARST_BLOCK_LIMIT)
        script_fail(block->lua, "packs may define at most %d block states", KARST_BLOCK_LIMIT - 1);
    for (size_t i = 0; i < all->count; i++, full_name += strlen(full_name) + 1) {
        packs->titles[packs->block_count] = substances[i].title ? substances[i].title : plain_title;
        packs->block_groups[packs->block_count] = group_in_use(block->lua);
        packs->block_sounds[packs->block_count] = (uint8_t)substances[i].sound;
        karst_block_def *def = &packs->blocks[packs->block_count++];
        *def = combine(&shapes[i], &substances[i]);
        def->name = full_name;
        if (def->fluid && def->model)
            script_fail(block->lua, "%s: a fluid cannot have a model", block->what);
        if (def->fluid == KARST_FLUID_WATER && !packs->water)
            packs->water = def;
        const char *wet = def->model ? states_value(all, i, "waterlogged") : NULL;
        if (wet && strcmp(wet, "true") == 0 && packs->water)
            waterlog(def, packs->water);
    }
}

pack_sound pack_block_sound(const pack_set *packs, karst_block block) {
    return pack_block_title(packs, block) ? packs->block_sounds[block - 1] : PACK_SOUND_STONE;
}

int define_block(lua_State *lua) {
    lua_settop(lua, 1);
    table block = table_open(lua, 1, "block", BLOCK_KEYS);
    const char *name = name_claim(&block);
    if (strcmp(name, "air") == 0)
        script_fail(lua, "there is already a block called air");
    const karst_block_def *shapes = read_shapes(&block, name);
    const states *all = lua_touserdata(lua, block.argument);
    substance *substances = lua_newuserdatauv(lua, all->count * sizeof *substances, 0);
    states_map(&block, read_substance, substances, sizeof *substances);
    add_states(&block, name, shapes, substances);
    return 0;
}
