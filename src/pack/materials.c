#include "pack/materials.h"

#include "pack/bitmap.h"
#include "pack/names.h"
#include "platform/paths.h"

#include <png.h>
#include <string.h>

static const char LAYERS[] = "karst.layers";

words SIDES = {"west", "east", "down", "up", "north", "south", NULL};
words SIDES_AND_ALL = {"west", "east", "down", "up", "north", "south", "all", NULL};

void materials_add_placeholder(pack_set *packs) {
    static const uint8_t CHECKS[2][4] = {{150, 82, 160, 255}, {58, 44, 70, 255}};
    for (size_t y = 0; y < PACK_TEXTURE_SIZE; y++)
        for (size_t x = 0; x < PACK_TEXTURE_SIZE; x++)
            memcpy(&packs->textures[0][(y * PACK_TEXTURE_SIZE + x) * 4], CHECKS[(x ^ y) / 4 % 2],
                   4);
    packs->texture_count = 1;
    packs->materials[0] = PLAIN_STYLE;
    packs->material_count = 1;
}

static void decode(lua_State *lua, const char *path, uint8_t *texels) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_file(&image, path)) {
        if (image.width != PACK_TEXTURE_SIZE || image.height != PACK_TEXTURE_SIZE) {
            png_image_free(&image);
            script_fail(lua, "%s must be %dx%d pixels, not %dx%d", path, PACK_TEXTURE_SIZE,
                        PACK_TEXTURE_SIZE, (int)image.width, (int)image.height);
        }
        image.format = PNG_FORMAT_RGBA;
        image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB; /* as paint programs mean it; else linear */
        if (png_image_finish_read(&image, NULL, texels, 0, NULL)) {
            bitmap_fill_clear((bitmap){PACK_TEXTURE_SIZE, PACK_TEXTURE_SIZE, texels});
            return;
        }
    }
    script_fail(lua, "%s is not a readable PNG: %s", path, image.message);
}

static const char *push_path(lua_State *lua, const char *what, const char *texture) {
    const pack_set *packs = script_host(lua);
    name_check(lua, what, texture);
    for (size_t i = packs->folder_count; i-- > 0; lua_pop(lua, 1)) {
        const char *path = lua_pushfstring(lua, "%s/textures/%s.png", packs->folders[i], texture);
        if (path_exists(path))
            return path;
    }
    script_fail(lua, "%s: there is no file %s/textures/%s.png", what,
                packs->folders[packs->folder_count - 1], texture);
}

static uint16_t load_layer(lua_State *lua, const char *what, const char *texture) {
    pack_set *packs = script_host(lua);
    const char *path = push_path(lua, what, texture);
    script_push_registry(lua, LAYERS);
    lua_getfield(lua, -1, path);
    uint16_t layer = (uint16_t)lua_tointeger(lua, -1);
    if (layer == 0) {
        if (packs->texture_count == PACK_TEXTURE_LIMIT)
            script_fail(lua, "%s: packs may use at most %d textures between them", what,
                        PACK_TEXTURE_LIMIT - 1);
        layer = (uint16_t)packs->texture_count++;
        decode(lua, path, packs->textures[layer]);
        lua_pushstring(lua, texture);
        packs->texture_names[layer] = script_keep_string(lua, -1);
        lua_pop(lua, 1);
        lua_pushinteger(lua, layer);
        lua_setfield(lua, -3, path);
    }
    lua_pop(lua, 3);
    return layer;
}

/* Each pack remembers what its names stand for, to spare the file system. */
static uint16_t find_layer(lua_State *lua, const char *what, const char *texture) {
    const pack_set *packs = script_host(lua);
    script_push_registry(lua, LAYERS);
    if (lua_geti(lua, -1, (lua_Integer)packs->folder_count) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_seti(lua, -3, (lua_Integer)packs->folder_count);
    }
    lua_getfield(lua, -1, texture);
    uint16_t layer = (uint16_t)lua_tointeger(lua, -1);
    if (layer == 0) {
        layer = load_layer(lua, what, texture);
        lua_pushinteger(lua, layer);
        lua_setfield(lua, -3, texture);
    }
    lua_pop(lua, 3);
    return layer;
}

static uint16_t find_material(const table *from, const char *texture, const char *resource,
                              pack_material wanted) {
    lua_State *lua = from->lua;
    pack_set *packs = script_host(lua);
    wanted.layer = find_layer(lua, from->what, texture);
    script_push_registry(lua, "karst.materials");
    lua_pushlstring(lua, (const char *)&wanted, sizeof wanted);
    lua_pushstring(lua, resource ? resource : "");
    lua_concat(lua, 2);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, -3);
    uint16_t number = (uint16_t)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    if (number == 0) {
        if (packs->material_count == KARST_MATERIAL_LIMIT)
            script_fail(lua, "%s: packs may use at most %d mixes of texture, tint and turn",
                        from->what, KARST_MATERIAL_LIMIT - 1);
        number = (uint16_t)packs->material_count++;
        packs->materials[number] = wanted;
        packs->material_resources[number] = resource;
    }
    lua_pushinteger(lua, number);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
    return number;
}

static uint16_t read_flag(const table *from, const char *key, uint16_t flags, uint16_t flag) {
    return (uint16_t)(table_boolean(from, key, flags & flag) ? flags | flag : flags & ~flag);
}

pack_material materials_read_style(const table *from, pack_material usual) {
    pack_material style = usual;
    style.flags = read_flag(from, "emissive", style.flags, PACK_MATERIAL_EMISSIVE);
    style.flags = read_flag(from, "biome_tint", style.flags, PACK_MATERIAL_BIOME);
    if (table_push(from, "tint")) {
        lua_Integer rgb = lua_isinteger(from->lua, -1) ? lua_tointeger(from->lua, -1) : -1;
        if (rgb < 0 || rgb > 0xffffff)
            table_refuse(from, "tint", "a colour such as 0xff8000");
        for (int channel = 0; channel < 3; channel++)
            style.tint[channel] = (uint8_t)(rgb >> (16 - 8 * channel));
        lua_pop(from->lua, 1);
    }
    return style;
}

/* The value on top of the stack is a name, or a table with a name and a style. */
static uint16_t read_material(const table *from, const char *key, pack_material style) {
    static words KEYS = {"name", "tint", "biome_tint", "emissive", "turn", "resource", NULL};
    if (lua_type(from->lua, -1) == LUA_TSTRING)
        return find_material(from, lua_tostring(from->lua, -1), NULL, style);
    if (!lua_istable(from->lua, -1))
        table_refuse(from, key, "a name or a table");
    table texture = table_open(from->lua, -1, from->what, KEYS);
    table_require(&texture, "name");
    style = materials_read_style(&texture, style);
    int turn = table_integer(&texture, "turn", 0, 270);
    if (turn % 90 != 0)
        script_fail(from->lua, "%s: a texture turns by 0, 90, 180 or 270, not %d", from->what,
                    turn);
    style.turns = (uint8_t)(turn / 90);
    const char *resource = table_string(&texture, "resource");
    if (resource)
        name_check(from->lua, from->what, resource);
    return find_material(from, table_string(&texture, "name"), resource, style);
}

static bool is_by_side(lua_State *lua) {
    if (!lua_istable(lua, -1))
        return false;
    bool named = lua_getfield(lua, -1, "name") != LUA_TNIL;
    lua_pop(lua, 1);
    return !named;
}

void materials_read(const table *from, pack_material style, const char *fallback,
                    uint16_t materials[KARST_FACE_COUNT]) {
    lua_State *lua = from->lua;
    int top = lua_gettop(lua);
    uint16_t others = 0;
    memset(materials, 0, KARST_FACE_COUNT * sizeof *materials);
    bool given = table_push(from, "texture");
    if (given && is_by_side(lua)) {
        const char *what = lua_pushfstring(lua, "%s: texture", from->what);
        table sides = table_open(lua, -2, what, SIDES_AND_ALL);
        for (int face = 0; face < KARST_FACE_COUNT; face++)
            if (table_push(&sides, SIDES[face]))
                materials[face] = read_material(&sides, SIDES[face], style);
        if (table_push(&sides, "all"))
            others = read_material(&sides, "all", style);
    } else if (given) {
        others = read_material(from, "texture", style);
    }
    for (int face = 0; face < KARST_FACE_COUNT; face++) {
        if (!materials[face] && !others && fallback)
            others = find_material(from, fallback, NULL, style);
        materials[face] = materials[face] ? materials[face] : others;
    }
    lua_settop(lua, top);
}
