#include "pack/fields.h"
#include "pack/library.h"
#include "pack/names.h"
#include "pack/set.h"

#include <string.h>

static words TERRAIN_KEYS = {"name",    "density",    "ground", "sea_level",     "sea",     "rules",
                             "carvers", "lava_level", "lava",   "bedrock_level", "bedrock", NULL};
static words RULE_KEYS = {"block",   "min_depth", "max_depth", "min_y",
                          "below_y", "wet",       "where",     NULL};
static words CARVER_KEYS = {"where", "min_y", "below_y", NULL};

/* A name with no states stands for the block's first, since a recipe needs them spelled out. */
static const char *read_block(const table *from, const char *key) {
    const char *name = table_string(from, key);
    if (!name || strcmp(name, "air") == 0)
        return name;
    const pack_set *packs = script_host(from->lua);
    size_t length = strlen(name);
    for (size_t i = 0; i < packs->block_count; i++) {
        const char *full = packs->blocks[i].name;
        if (strncmp(full, name, length) == 0 && (full[length] == '\0' || full[length] == '['))
            return full;
    }
    lua_pushstring(from->lua, name);
    table_refuse(from, key, "an earlier block, such as stone or water[level=0]");
}

static int read_height(const table *from, const char *key) {
    return table_integer(from, key, 0, KARST_WORLD_HEIGHT);
}

/* Reads a stage's block and its level, which need each other. */
static const char *read_stage(const table *from, const char *block_key, const char *level_key,
                              int32_t *level) {
    const char *block = read_block(from, block_key);
    *level = read_height(from, level_key);
    if (block || *level > 0) {
        table_require(from, block_key);
        table_require(from, level_key);
    }
    return block;
}

/* Opens entry `number` of the list on top of the stack, and pushes two values. */
static table open_entry(const table *terrain, const char *kind, int number, words keys) {
    lua_State *lua = terrain->lua;
    const char *what = lua_pushfstring(lua, "%s: %s %d", terrain->what, kind, number);
    lua_geti(lua, -2, number);
    return table_open(lua, -1, what, keys);
}

static karst_rule read_rule(const table *from, field_list *fields) {
    table_require(from, "block");
    bool dry = !table_boolean(from, "wet", true);
    bool wet = table_boolean(from, "wet", false);
    return (karst_rule){
        .block = read_block(from, "block"),
        .min_depth = table_integer(from, "min_depth", 1, KARST_DEPTH_LIMIT),
        .max_depth = table_integer(from, "max_depth", 1, KARST_DEPTH_LIMIT),
        .min_y = read_height(from, "min_y"),
        .below_y = read_height(from, "below_y"),
        .wetness = wet   ? KARST_WET
                   : dry ? KARST_DRY
                         : KARST_WET_OR_DRY,
        .where = fields_read(from, "where", fields),
    };
}

static void read_rules(const table *terrain, field_list *fields, karst_recipe *recipe) {
    int count = table_push_list(terrain, "rules", KARST_RULE_LIMIT);
    karst_rule *rules = script_allocate(terrain->lua, (size_t)count * sizeof *rules);
    for (int i = 0; i < count; i++) {
        table rule = open_entry(terrain, "rule", i + 1, RULE_KEYS);
        rules[i] = read_rule(&rule, fields);
        lua_pop(terrain->lua, 2);
    }
    recipe->rules = rules;
    recipe->rule_count = (size_t)count;
}

static void read_carvers(const table *terrain, field_list *fields, karst_recipe *recipe) {
    int count = table_push_list(terrain, "carvers", KARST_CARVER_LIMIT);
    karst_carver *carvers = script_allocate(terrain->lua, (size_t)count * sizeof *carvers);
    for (int i = 0; i < count; i++) {
        table carver = open_entry(terrain, "carver", i + 1, CARVER_KEYS);
        table_require(&carver, "where");
        carvers[i] = (karst_carver){.where = fields_read(&carver, "where", fields),
                                    .min_y = read_height(&carver, "min_y"),
                                    .below_y = read_height(&carver, "below_y")};
        lua_pop(terrain->lua, 2);
    }
    recipe->carvers = carvers;
    recipe->carver_count = (size_t)count;
}

static void read_recipe(const table *terrain, karst_recipe *recipe) {
    field_list *fields = lua_newuserdatauv(terrain->lua, sizeof *fields, 0);
    fields->count = 0;
    recipe->density = fields_read(terrain, "density", fields);
    if (recipe->density)
        table_require(terrain, "ground");
    recipe->ground = read_block(terrain, "ground");
    recipe->sea = read_stage(terrain, "sea", "sea_level", &recipe->sea_level);
    recipe->lava = read_stage(terrain, "lava", "lava_level", &recipe->lava_level);
    recipe->bedrock = read_stage(terrain, "bedrock", "bedrock_level", &recipe->bedrock_level);
    read_rules(terrain, fields, recipe);
    read_carvers(terrain, fields, recipe);

    size_t size = fields->count * sizeof *fields->defs;
    recipe->fields = memcpy(script_allocate(terrain->lua, size), fields->defs, size);
    recipe->field_count = fields->count;
}

int define_terrain(lua_State *lua) {
    pack_set *packs = script_host(lua);
    lua_settop(lua, 1);
    table terrain = table_open(lua, 1, "terrain", TERRAIN_KEYS);
    if (packs->terrain_count == PACK_TERRAIN_LIMIT)
        script_fail(lua, "packs may define at most %d terrains", PACK_TERRAIN_LIMIT);
    karst_recipe *recipe = script_allocate(lua, sizeof *recipe);
    recipe->name = name_claim(&terrain);
    read_recipe(&terrain, recipe);
    packs->terrain_names[packs->terrain_count] = recipe->name;
    packs->terrains[packs->terrain_count++] = recipe;
    return 0;
}
