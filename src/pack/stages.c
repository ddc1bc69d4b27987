#include "pack/stages.h"

#include "pack/full_names.h"
#include "pack/names.h"
#include "pack/template_cells.h"
#include "pack/templates.h"

#include <string.h>

enum { QUARTERS = 4 };

static int read_height(const table *from, const char *key) {
    return table_integer(from, key, 0, KARST_WORLD_HEIGHT);
}

static karst_wetness read_wetness(const table *from) {
    if (table_boolean(from, "wet", false))
        return KARST_WET;
    return table_boolean(from, "wet", true) ? KARST_WET_OR_DRY : KARST_DRY;
}

static const char *read_name(const table *from) {
    const char *name = table_string(from, "name");
    if (name)
        name_check(from->lua, from->what, name);
    return name;
}

static void read_soils(const table *from, const char *soils[KARST_SOIL_LIMIT]) {
    int count = table_push_list(from, "on", KARST_SOIL_LIMIT);
    for (int i = 0; i < count; i++) {
        lua_geti(from->lua, -1, i + 1);
        soils[i] = full_name_pop(from, "each of on");
    }
    lua_pop(from->lua, count > 0);
}

static void read_rule(const table *from, stages *made, size_t index) {
    table_require(from, "block");
    made->rules[index] = (karst_rule){
        .block = full_name_read(from, "block"),
        .min_depth = table_integer(from, "min_depth", 1, KARST_DEPTH_LIMIT),
        .max_depth = table_integer(from, "max_depth", 1, KARST_DEPTH_LIMIT),
        .min_y = read_height(from, "min_y"),
        .below_y = read_height(from, "below_y"),
        .wetness = read_wetness(from),
        .where = fields_read(from, "where", &made->fields),
    };
}

static void read_carver(const table *from, stages *made, size_t index) {
    table_require(from, "where");
    made->carvers[index] = (karst_carver){.where = fields_read(from, "where", &made->fields),
                                          .min_y = read_height(from, "min_y"),
                                          .below_y = read_height(from, "below_y")};
}

static void read_cover(const table *from, stages *made, size_t index) {
    table_require(from, "block");
    karst_cover *cover = &made->covers[index];
    *cover = (karst_cover){.block = full_name_read(from, "block"),
                           .chance = fields_read_flat(from, "chance", &made->fields),
                           .min_y = read_height(from, "min_y"),
                           .below_y = read_height(from, "below_y")};
    read_soils(from, cover->on);
    if (!cover->on[0])
        script_fail(from->lua, "%s needs a list of the blocks that it grows `on`", from->what);
}

static void read_biome(const table *from, stages *made, size_t index) {
    table_require(from, "name");
    made->biomes[index] =
        (karst_biome){read_name(from), fields_read_flat(from, "where", &made->fields)};
}

static void add_template(const table *from, stages *made, karst_template shape) {
    if (made->recipe.template_count == KARST_TEMPLATE_LIMIT)
        script_fail(from->lua, "%s: a terrain may have at most %d templates, turned ones included",
                    from->what, KARST_TEMPLATE_LIMIT);
    made->templates[made->recipe.template_count++] = shape;
}

/* A recipe turns templates without turning their blocks. If that would show, each is given four
 * times over. */
static void read_templates(const table *from, stages *made, karst_scatter *scatter) {
    size_t first = made->recipe.template_count;
    size_t count = (size_t)table_push_list(from, "templates", KARST_TEMPLATE_LIMIT);
    if (count == 0)
        script_fail(from->lua, "%s needs a list of templates", from->what);
    bool directed = false;
    for (size_t i = 0; i < count; i++) {
        lua_geti(from->lua, -1, (lua_Integer)i + 1);
        add_template(from, made, template_pop(from, "each of its templates"));
        directed = directed || template_has_direction(from->lua, &made->templates[first + i]);
    }
    lua_pop(from->lua, 1);
    bool turns = table_boolean(from, "turns", true);
    for (size_t i = 0; turns && directed && i < (QUARTERS - 1) * count; i++)
        add_template(from, made, template_turned(from->lua, &made->templates[first + i]));
    scatter->turns = turns && !directed;
    scatter->first_template = (uint32_t)first;
    scatter->template_count = (uint32_t)(made->recipe.template_count - first);
}

static void read_scatter(const table *from, stages *made, size_t index) {
    static words SEATS = {"surface", "sea", "buried", "floor", "ceiling", NULL};
    table_require(from, "spacing");
    const char *name = read_name(from);
    int salt = table_integer(from, "salt", 1, SALT_LIMIT);
    karst_scatter *scatter = &made->scatters[index];
    *scatter = (karst_scatter){
        .name = name,
        .spacing = table_integer(
            from, "spacing", name ? KARST_NAMED_SPACING_MIN : KARST_SPACING_MIN, KARST_SPACING_MAX),
        .salt = salt ? (uint32_t)salt : SALT_LIMIT + 1 + (uint32_t)index,
        .seat = (karst_seat)table_choice(from, "seat", SEATS, KARST_SEAT_SURFACE),
        .min_y = read_height(from, "min_y"),
        .below_y = read_height(from, "below_y"),
        .spacing_y = table_integer(from, "spacing_y", KARST_SPACING_MIN, KARST_WORLD_HEIGHT),
        .wetness = read_wetness(from),
    };
    if (scatter->seat >= KARST_SEAT_BURIED)
        table_require(from, "below_y");
    scatter->chance = fields_read_flat(from, "chance", &made->fields);
    scatter->where = fields_read(from, "where", &made->fields);
    read_soils(from, scatter->on);
    read_templates(from, made, scatter);
}

typedef struct list_kind {
    const char *key, *entry;
    const char *const *keys;
    int limit;
    void (*read)(const table *from, stages *made, size_t index);
} list_kind;

static words RULE_KEYS = {"block",   "min_depth", "max_depth", "min_y",
                          "below_y", "wet",       "where",     NULL};
static words CARVER_KEYS = {"where", "min_y", "below_y", NULL};
static words SCATTER_KEYS = {"name",    "templates", "turns",  "spacing", "salt", "seat", "min_y",
                             "below_y", "spacing_y", "chance", "where",   "wet",  "on",   NULL};
static words COVER_KEYS = {"block", "on", "chance", "min_y", "below_y", NULL};
static words BIOME_KEYS = {"name", "where", NULL};

static const list_kind RULES = {"rules", "rule", RULE_KEYS, KARST_RULE_LIMIT, read_rule};
static const list_kind CARVERS = {"carvers", "carver", CARVER_KEYS, KARST_CARVER_LIMIT,
                                  read_carver};
static const list_kind SCATTERS = {"scatters", "scatter", SCATTER_KEYS, KARST_SCATTER_LIMIT,
                                   read_scatter};
static const list_kind COVERS = {"covers", "cover", COVER_KEYS, KARST_COVER_LIMIT, read_cover};
static const list_kind BIOMES = {"biomes", "biome", BIOME_KEYS, KARST_BIOME_LIMIT, read_biome};

/* New entries go last, or first if `items` is given, with the `size` of each. */
static void read_list(const table *terrain, const list_kind *kind, stages *made, size_t *count,
                      void *items, size_t size) {
    lua_State *lua = terrain->lua;
    size_t added = (size_t)table_push_list(terrain, kind->key, kind->limit - (int)*count);
    if (items)
        memmove((char *)items + added * size, items, *count * size);
    for (size_t i = 0; i < added; i++) {
        const char *what =
            lua_pushfstring(lua, "%s: %s %d", terrain->what, kind->entry, (int)i + 1);
        lua_geti(lua, -2, (lua_Integer)i + 1);
        table entry = table_open(lua, -1, what, kind->keys);
        kind->read(&entry, made, items ? i : *count + i);
        lua_pop(lua, 2);
    }
    *count += added;
    lua_pop(lua, added > 0);
}

/* Reads a stage's block and its level, which need each other. */
static void read_level(const table *from, const char *block_key, const char *level_key,
                       const char **block, int32_t *level) {
    const char *given = full_name_read(from, block_key);
    if (!given && read_height(from, level_key) == 0)
        return;
    table_require(from, block_key);
    table_require(from, level_key);
    *block = given;
    *level = read_height(from, level_key);
}

/* Reads a stage's field, and the block that it needs. */
static void read_filling(const table *from, stages *made, const char *field_key,
                         const char *block_key, karst_field *where, const char **block) {
    karst_field given = fields_read(from, field_key, &made->fields);
    const char *name = full_name_read(from, block_key);
    if (given && !*block)
        table_require(from, block_key);
    *where = given ? given : *where;
    *block = name ? name : *block;
}

/* Opens a table within a table, and pushes two values. */
static bool open_part(const table *terrain, const char *key, words keys, table *part) {
    if (!table_push(terrain, key))
        return false;
    const char *what = lua_pushfstring(terrain->lua, "%s: %s", terrain->what, key);
    *part = table_open(terrain->lua, -2, what, keys);
    return true;
}

static void read_colours(const table *terrain, stages *made) {
    static words CHANNELS = {"red", "green", "blue", NULL};
    static words AIR_KEYS = {"ambient", "fog", NULL};
    table part;
    if (open_part(terrain, "tint", CHANNELS, &part)) {
        for (int i = 0; CHANNELS[i]; i++)
            made->recipe.tint[i] = fields_read_flat(&part, CHANNELS[i], &made->fields);
        lua_pop(terrain->lua, 2);
    }
    if (open_part(terrain, "air", AIR_KEYS, &part)) {
        made->recipe.air.roofed = true;
        table_integers(&part, "ambient", UINT8_MAX, made->recipe.air.ambient, 3);
        table_integers(&part, "fog", UINT8_MAX, made->recipe.air.fog, 3);
        lua_pop(terrain->lua, 2);
    }
}

stages *stages_push(lua_State *lua, const char *name) {
    stages *made = lua_newuserdatauv(lua, sizeof *made, 0);
    made->fields.count = 0;
    made->recipe = (karst_recipe){.name = name,
                                  .fields = made->fields.defs,
                                  .rules = made->rules,
                                  .carvers = made->carvers,
                                  .templates = made->templates,
                                  .scatters = made->scatters,
                                  .covers = made->covers,
                                  .biomes = made->biomes};
    return made;
}

void stages_read(const table *terrain, stages *made) {
    karst_recipe *recipe = &made->recipe;
    read_filling(terrain, made, "density", "ground", &recipe->density, &recipe->ground);
    recipe->smooth = table_boolean(terrain, "smooth", recipe->smooth);
    read_level(terrain, "sea", "sea_level", &recipe->sea, &recipe->sea_level);
    read_level(terrain, "lava", "lava_level", &recipe->lava, &recipe->lava_level);
    read_level(terrain, "bedrock", "bedrock_level", &recipe->bedrock, &recipe->bedrock_level);
    read_filling(terrain, made, "frozen", "ice", &recipe->frozen, &recipe->ice);
    read_list(terrain, &RULES, made, &recipe->rule_count, made->rules, sizeof *made->rules);
    read_list(terrain, &CARVERS, made, &recipe->carver_count, NULL, 0);
    read_list(terrain, &SCATTERS, made, &recipe->scatter_count, NULL, 0);
    read_list(terrain, &COVERS, made, &recipe->cover_count, made->covers, sizeof *made->covers);
    read_list(terrain, &BIOMES, made, &recipe->biome_count, made->biomes, sizeof *made->biomes);
    read_colours(terrain, made);
    recipe->field_count = made->fields.count;
}
