#include "pack/templates.h"

#include "common/geometry.h"
#include "common/numbers.h"
#include "pack/full_names.h"
#include "pack/template_cells.h"
#include "pack/template_file.h"

#include <limits.h>
#include <math.h>
#include <string.h>

/* Places are counted from the anchor, and are less than this along each axis. */
enum { REACH = KARST_TEMPLATE_SIDE_LIMIT };

static const char TEMPLATE[] = "template";
static const char SPACE[] = " \t\r\n";

/* Its user values. */
enum {
    CELLS = 1, /* palette numbers, by place */
    NUMBERS,   /* the same, by what scripts gave */
    PALETTE,
    FILE_CELLS
};

typedef struct draft {
    karst_box bounds; /* they hold the anchor too */
    int32_t foundation;
    size_t palette_count;
    karst_template_block *palette; /* with room for the next power of two */
    /* It lies under all that scripts set, and its blocks come first in the palette. May be NULL. */
    const template_file *file;
    karst_pos file_corner;
    size_t file_air; /* the number for its air */
} draft;

static lua_Integer key_of(karst_pos at) {
    return ((at.y + REACH) * 2 * REACH + at.z + REACH) * 2 * REACH + at.x + REACH;
}

static karst_pos place_of(lua_Integer key) {
    int32_t at = (int32_t)key, side = 2 * REACH;
    return (karst_pos){at % side - REACH, at / side / side - REACH, at / side % side - REACH};
}

static _Noreturn void refuse_size(lua_State *lua) {
    script_fail(lua, "a template, with its anchor, may have at most %d cells along a side",
                KARST_TEMPLATE_SIDE_LIMIT);
}

/* These take the template at index 1. */

static void stretch_bounds(lua_State *lua, karst_pos at) {
    draft *self = lua_touserdata(lua, 1);
    karst_pos low = self->bounds.min, high = self->bounds.max;
    self->bounds =
        (karst_box){{min_i32(low.x, at.x), min_i32(low.y, at.y), min_i32(low.z, at.z)},
                    {max_i32(high.x, at.x), max_i32(high.y, at.y), max_i32(high.z, at.z)}};
    karst_pos size = box_size(self->bounds);
    if (size.x > REACH || size.y > REACH || size.z > REACH)
        refuse_size(lua);
}

static void put(lua_State *lua, karst_pos at, lua_Integer number) {
    stretch_bounds(lua, at);
    lua_getiuservalue(lua, 1, CELLS);
    lua_pushinteger(lua, number);
    lua_rawseti(lua, -2, key_of(at));
    lua_pop(lua, 1);
}

static karst_template_block read_entry(lua_State *lua, int index) {
    static words KEYS = {"block", "replaces", NULL};
    static words REPLACES = {"any", "open", "ground", NULL};
    if (!lua_istable(lua, index)) {
        lua_pushvalue(lua, index);
        return (karst_template_block){
            .block = full_name_pop(&(table){.lua = lua, .what = TEMPLATE}, "a block")};
    }
    table from = table_open(lua, index, "a template's block", KEYS);
    table_require(&from, "block");
    return (karst_template_block){full_name_read(&from, "block"),
                                  (karst_replaces)table_choice(&from, "replaces", REPLACES, 0)};
}

static size_t append_entry(lua_State *lua, karst_template_block entry) {
    draft *self = lua_touserdata(lua, 1);
    size_t count = self->palette_count;
    if (count == KARST_TEMPLATE_BLOCK_LIMIT)
        script_fail(lua, "a template may have at most %d kinds of block",
                    KARST_TEMPLATE_BLOCK_LIMIT);
    if ((count & (count - 1)) == 0) {
        karst_template_block *room =
            lua_newuserdatauv(lua, (count ? 2 * count : 1) * sizeof *room, 0);
        self->palette = count ? memcpy(room, self->palette, count * sizeof *room) : room;
        lua_setiuservalue(lua, 1, PALETTE);
    }
    self->palette[count] = entry;
    return ++self->palette_count;
}

static size_t add_entry(lua_State *lua, karst_template_block entry) {
    const draft *self = lua_touserdata(lua, 1);
    for (size_t i = 0; i < self->palette_count; i++)
        if (self->palette[i].block == entry.block && self->palette[i].replaces == entry.replaces)
            return i + 1;
    return append_entry(lua, entry);
}

/* The number in the palette of the block on top of the stack, which it takes. False is 0. */
static lua_Integer pop_number(lua_State *lua) {
    int block = lua_gettop(lua);
    lua_Integer number = 0;
    if (!lua_isboolean(lua, block) || lua_toboolean(lua, block)) {
        lua_getiuservalue(lua, 1, NUMBERS);
        lua_pushvalue(lua, block);
        if (lua_rawget(lua, -2) == LUA_TNIL) {
            lua_pushinteger(lua, (lua_Integer)add_entry(lua, read_entry(lua, block)));
            lua_pushvalue(lua, block);
            lua_pushvalue(lua, -2);
            lua_rawset(lua, block + 1);
        }
        number = lua_tointeger(lua, -1);
    }
    lua_settop(lua, block - 1);
    return number;
}

static int32_t check_coordinate(lua_State *lua, int index) {
    double value = floor(luaL_checknumber(lua, index) + 0.5);
    if (!(fabs(value) < REACH))
        refuse_size(lua);
    return (int32_t)value;
}

static karst_pos check_place(lua_State *lua, int index) {
    return (karst_pos){check_coordinate(lua, index), check_coordinate(lua, index + 1),
                       check_coordinate(lua, index + 2)};
}

static int set(lua_State *lua) {
    luaL_checkudata(lua, 1, TEMPLATE);
    lua_settop(lua, 5);
    put(lua, check_place(lua, 2), pop_number(lua));
    lua_settop(lua, 1);
    return 1;
}

static int fill(lua_State *lua) {
    luaL_checkudata(lua, 1, TEMPLATE);
    lua_settop(lua, 8);
    karst_pos from = check_place(lua, 2), to = check_place(lua, 5);
    lua_Integer number = pop_number(lua);
    for (int32_t y = from.y; y <= to.y; y++) {
        script_check_clock(lua);
        for (int32_t z = from.z; z <= to.z; z++)
            for (int32_t x = from.x; x <= to.x; x++)
                put(lua, (karst_pos){x, y, z}, number);
    }
    lua_settop(lua, 1);
    return 1;
}

static void draw_row(const table *from, const char *row, int32_t length, karst_pos at) {
    lua_State *lua = from->lua;
    table_require(from, "key");
    table_push(from, "key");
    if (!lua_istable(lua, -1))
        table_refuse(from, "key", "a table of blocks by character");
    for (int32_t x = 0; x < length; x++) {
        if (row[x] == '.')
            continue;
        if (lua_getfield(lua, -1, (const char[]){row[x], '\0'}) == LUA_TNIL)
            script_fail(lua, "template: its key has no block for '%c'", row[x]);
        put(lua, (karst_pos){at.x + x, at.y, at.z}, pop_number(lua));
    }
    lua_pop(lua, 1);
}

/* Takes the text on top of the stack. Its middle goes over the anchor. */
static void draw_layer(const table *from, int32_t y) {
    if (lua_type(from->lua, -1) != LUA_TSTRING)
        table_refuse(from, "a layer", "a string of rows");
    if (luaL_len(from->lua, -1) > UINT16_MAX)
        refuse_size(from->lua);
    const char *text = lua_tostring(from->lua, -1);
    for (const char *letter = text; *letter; letter++)
        if ((unsigned char)*letter > SCHAR_MAX)
            script_fail(from->lua, "template: a layer takes only ASCII letters, signs and spaces");
    text += strspn(text, SPACE);
    int32_t width = (int32_t)strcspn(text, SPACE), depth = 0;
    for (const char *row = text; *row; row += (size_t)width + strspn(row + width, SPACE), depth++)
        if (strcspn(row, SPACE) != (size_t)width)
            script_fail(from->lua, "template: the rows of a layer must be equally long");
    karst_pos at = {-width / 2, y, -depth / 2};
    for (const char *row = text; *row; row += (size_t)width + strspn(row + width, SPACE), at.z++)
        draw_row(from, row, width, at);
    lua_pop(from->lua, 1);
}

/* Its middle goes over the anchor. */
static void draw_file(const table *from, const char *name, int32_t bottom) {
    lua_State *lua = from->lua;
    draft *self = lua_touserdata(lua, 1);
    self->file = template_file_push(lua, name);
    lua_setiuservalue(lua, 1, FILE_CELLS);
    for (size_t i = 0; i < self->file->block_count; i++)
        append_entry(lua, (karst_template_block){.block = self->file->blocks[i]});
    if (table_boolean(from, "clears", false))
        self->file_air =
            append_entry(lua, (karst_template_block){.block = full_name_admit(lua, "air")});
    karst_pos size = self->file->size, low = {-size.x / 2, bottom, -size.z / 2};
    self->file_corner = low;
    stretch_bounds(lua, low);
    stretch_bounds(lua, box_from(low, size).max);
}

static int create(lua_State *lua) {
    static words KEYS = {"file", "clears", "layers", "key", "bottom", "foundation", NULL};
    if (lua_gettop(lua) == 0)
        lua_newtable(lua);
    lua_settop(lua, 1);
    draft *self = lua_newuserdatauv(lua, sizeof *self, FILE_CELLS);
    luaL_setmetatable(lua, TEMPLATE);
    lua_insert(lua, 1);
    for (int value = CELLS; value <= NUMBERS; value++) {
        lua_newtable(lua);
        lua_setiuservalue(lua, 1, value);
    }
    table from = table_open(lua, 2, TEMPLATE, KEYS);
    *self = (draft){.foundation = table_integer(&from, "foundation", 0, KARST_DEPTH_LIMIT)};
    int32_t bottom = table_integer(&from, "bottom", 1 - REACH, REACH - 1);
    const char *file = table_string(&from, "file");
    if (file)
        draw_file(&from, file, bottom);
    int count = table_push_list(&from, "layers", REACH);
    for (int i = 0; i < count; i++) {
        lua_geti(lua, -1, i + 1);
        draw_layer(&from, bottom + i);
    }
    lua_settop(lua, 1);
    return 1;
}

void templates_register(lua_State *lua) {
    luaL_newmetatable(lua, TEMPLATE);
    lua_newtable(lua);
    luaL_setfuncs(lua, (luaL_Reg[]){{"set", set}, {"fill", fill}, {NULL, NULL}}, 0);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 1);
    lua_pushcfunction(lua, create);
    lua_setfield(lua, -2, TEMPLATE);
}

static void set_file(const karst_template *made, const draft *self) {
    karst_pos low = self->file_corner, size = self->file->size;
    const uint16_t *cell = self->file->cells;
    for (karst_pos at = low; at.y < low.y + size.y; at.y++)
        for (at.z = low.z; at.z < low.z + size.z; at.z++)
            for (at.x = low.x; at.x < low.x + size.x; at.x++, cell++)
                template_set_cell(made, pos_plus(at, made->anchor), *cell ? *cell : self->file_air);
}

karst_template template_pop(const table *from, const char *key) {
    lua_State *lua = from->lua;
    const draft *self = luaL_testudata(lua, -1, TEMPLATE);
    if (!self)
        table_refuse(from, key, "made by karst.template");
    if (self->palette_count == 0)
        script_fail(lua, "%s has a template with no blocks", from->what);
    karst_pos low = self->bounds.min;
    karst_template made = {.size = box_size(self->bounds),
                           .anchor = {-low.x, -low.y, -low.z},
                           .palette = self->palette,
                           .palette_count = self->palette_count,
                           .foundation = self->foundation};
    template_allocate(lua, &made);
    if (self->file)
        set_file(&made, self);
    lua_getiuservalue(lua, -1, CELLS);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
        template_set_cell(&made, pos_plus(place_of(lua_tointeger(lua, -2)), made.anchor),
                          (size_t)lua_tointeger(lua, -1));
    lua_pop(lua, 2);
    return made;
}
