#include "pack/fields.h"

#include "common/numbers.h"
#include "pack/set.h"

#include <math.h>

enum { INPUT_LIMIT = 3 };

static const char FIELD[] = "field";
static const float NUMBER_LIMIT = 1e30F;

/* A userdata whose user values keep its inputs alive. */
struct field {
    karst_field_def def;
    const field *inputs[INPUT_LIMIT];
    int depth; /* of the graph below it, which bounds the recursion that flattens it */
    bool reads_y;
};

static field *push_field(lua_State *lua, karst_field_def def) {
    field *self = lua_newuserdatauv(lua, sizeof *self, INPUT_LIMIT);
    *self = (field){.def = def, .reads_y = def.op == KARST_FIELD_Y || def.op == KARST_FIELD_NOISE3};
    luaL_setmetatable(lua, FIELD);
    return self;
}

static float check_number(lua_State *lua, int index, const char *expected) {
    if (lua_type(lua, index) != LUA_TNUMBER)
        script_fail(lua, "expected %s, not %s", expected, luaL_typename(lua, index));
    if (!(fabs(lua_tonumber(lua, index)) <= NUMBER_LIMIT))
        script_fail(lua, "numbers in a field must lie within 1e30 of 0");
    return (float)lua_tonumber(lua, index);
}

/* Turns a number on the stack into a constant field, in place. */
static const field *check_field(lua_State *lua, int index) {
    if (!luaL_testudata(lua, index, FIELD)) {
        float value = check_number(lua, index, "a field or a number");
        push_field(lua, (karst_field_def){.op = KARST_FIELD_CONSTANT, .value = value});
        lua_replace(lua, index);
    }
    return lua_touserdata(lua, index);
}

/* Makes a field whose inputs are the function's arguments. */
static int push_operation(lua_State *lua, karst_field_def def, int input_count) {
    if (lua_gettop(lua) != input_count)
        script_fail(lua, "expected %d values, the field before the colon included, not %d",
                    input_count, lua_gettop(lua));
    field *self = push_field(lua, def);
    for (int i = 0; i < input_count; i++) {
        self->inputs[i] = check_field(lua, i + 1);
        if (self->inputs[i]->depth >= self->depth)
            self->depth = self->inputs[i]->depth + 1;
        self->reads_y |= self->inputs[i]->reads_y;
        lua_pushvalue(lua, i + 1);
        lua_setiuservalue(lua, -2, i + 1);
    }
    if (def.op == KARST_FIELD_SLOPE && self->reads_y)
        script_fail(lua, "a field that depends on y has no slope");
    if (self->depth >= KARST_FIELD_LIMIT)
        script_fail(lua, "a terrain may have at most %d fields", KARST_FIELD_LIMIT);
    return 1;
}

static const struct {
    const char *name;
    karst_field_op op;
    int input_count;
} OPERATIONS[] = {
    {"__add", KARST_FIELD_ADD, 2},      {"__sub", KARST_FIELD_SUBTRACT, 2},
    {"__mul", KARST_FIELD_MULTIPLY, 2}, {"min", KARST_FIELD_MIN, 2},
    {"max", KARST_FIELD_MAX, 2},        {"abs", KARST_FIELD_ABS, 1},
    {"clamp", KARST_FIELD_CLAMP, 3},    {"below", KARST_FIELD_SUBTRACT, 2},
    {"slope", KARST_FIELD_SLOPE, 1},
};

static int operate(lua_State *lua) {
    lua_Integer i = lua_tointeger(lua, lua_upvalueindex(1));
    return push_operation(lua, (karst_field_def){.op = OPERATIONS[i].op},
                          OPERATIONS[i].input_count);
}

static int above(lua_State *lua) {
    lua_rotate(lua, 1, lua_gettop(lua) > 0);
    return push_operation(lua, (karst_field_def){.op = KARST_FIELD_SUBTRACT}, 2);
}

static int scale(lua_State *lua, double factor) {
    lua_settop(lua, 1);
    lua_pushnumber(lua, factor);
    return push_operation(lua, (karst_field_def){.op = KARST_FIELD_MULTIPLY}, 2);
}

static int negate(lua_State *lua) {
    return scale(lua, -1);
}

static int divide(lua_State *lua) {
    if (lua_type(lua, 2) != LUA_TNUMBER || lua_tonumber(lua, 2) == 0)
        script_fail(lua, "a field can be divided only by a number other than 0");
    return scale(lua, 1 / lua_tonumber(lua, 2));
}

static int spline(lua_State *lua) {
    lua_settop(lua, 2);
    int count = table_open_list(lua, 2, "a spline", 2, KARST_SPLINE_POINT_LIMIT);
    karst_spline_point *points = script_allocate(lua, (size_t)count * sizeof *points);
    for (int i = 0; i < count; i++) {
        lua_geti(lua, 2, i + 1);
        table_open_list(lua, 3, "a spline's point", 2, 2);
        lua_geti(lua, 3, 1);
        lua_geti(lua, 3, 2);
        points[i].in = check_number(lua, 4, "a number");
        points[i].out = check_number(lua, 5, "a number");
        if (i > 0 && points[i].in <= points[i - 1].in)
            script_fail(lua, "a spline's inputs must rise, but point %d does not", i + 1);
        lua_settop(lua, 2);
    }
    lua_settop(lua, 1);
    karst_field_def def = {
        .op = KARST_FIELD_SPLINE, .points = points, .point_count = (size_t)count};
    return push_operation(lua, def, 1);
}

static int push_noise(lua_State *lua, karst_field_op op, const char *what) {
    static words KEYS = {"wavelength", "octaves", "lacunarity", "gain", "ridged", "salt", NULL};
    lua_settop(lua, 1);
    table from = table_open(lua, 1, what, KEYS);
    karst_noise_def noise = {
        .octaves = (uint32_t)table_integer(&from, "octaves", 1, KARST_OCTAVE_LIMIT),
        .lacunarity = table_number(&from, "lacunarity", 1, 16),
        .gain = table_number(&from, "gain", 0.0625F, 4),
        .ridged = table_boolean(&from, "ridged", false),
        .salt = (uint32_t)table_integer(&from, "salt", 1, SALT_LIMIT),
    };
    float *lengths = noise.wavelength;
    table_require(&from, "wavelength");
    table_numbers(&from, "wavelength", KARST_WAVELENGTH_MIN, KARST_WAVELENGTH_MAX, lengths,
                  op == KARST_FIELD_NOISE2 ? 2 : 3);
    if (op == KARST_FIELD_NOISE2)
        lengths[2] = lengths[1];
    float finest = fminf(lengths[0], fminf(lengths[1], lengths[2]));
    for (uint32_t octave = 1; octave < noise.octaves; octave++)
        finest /= noise.lacunarity > 0 ? noise.lacunarity : 2;
    if (finest < KARST_WAVELENGTH_MIN)
        script_fail(lua, "%s: its last octave is finer than %d blocks; use fewer octaves", what,
                    KARST_WAVELENGTH_MIN);
    push_field(lua, (karst_field_def){.op = op, .noise = noise});
    return 1;
}

static int noise2(lua_State *lua) {
    return push_noise(lua, KARST_FIELD_NOISE2, "noise2");
}

static int noise3(lua_State *lua) {
    return push_noise(lua, KARST_FIELD_NOISE3, "noise3");
}

static void register_methods(lua_State *lua) {
    static const luaL_Reg METHODS[] = {
        {"__unm", negate}, {"__div", divide}, {"above", above}, {"spline", spline}, {NULL, NULL}};
    luaL_newmetatable(lua, FIELD);
    luaL_setfuncs(lua, METHODS, 0);
    for (size_t i = 0; i < LENGTH(OPERATIONS); i++) {
        lua_pushinteger(lua, (lua_Integer)i);
        lua_pushcclosure(lua, operate, 1);
        lua_setfield(lua, -2, OPERATIONS[i].name);
    }
    /* A copy: with the metatable itself in reach, a script could give fields a finaliser. */
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, -3);)
        lua_setfield(lua, -3, lua_tostring(lua, -2));
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 1);
}

void fields_register(lua_State *lua) {
    register_methods(lua);
    luaL_setfuncs(lua, (luaL_Reg[]){{"noise2", noise2}, {"noise3", noise3}, {NULL, NULL}}, 0);
    static words AXES = {"x", "y", "z", NULL};
    for (int axis = 0; AXES[axis]; axis++) {
        push_field(lua, (karst_field_def){.op = (karst_field_op)(KARST_FIELD_X + axis)});
        lua_setfield(lua, -2, AXES[axis]);
    }
    push_field(lua, (karst_field_def){.op = KARST_FIELD_IMAGE});
    lua_setfield(lua, -2, "heightmap");
    push_field(lua, (karst_field_def){.op = KARST_FIELD_IMAGE, .value = HEIGHTMAP_SCALE});
    lua_setfield(lua, -2, "heightmap_scale");
}

static bool is_same(const field *a, const field *b) {
    return a == b || (a->def.op == KARST_FIELD_CONSTANT && b->def.op == KARST_FIELD_CONSTANT &&
                      a->def.value == b->def.value);
}

static karst_field flatten(const table *from, const field *source, field_list *list) {
    if (!source)
        return 0;
    for (size_t i = 0; i < list->count; i++)
        if (is_same(list->sources[i], source))
            return (karst_field)(i + 1);
    karst_field_def def = source->def;
    def.a = flatten(from, source->inputs[0], list);
    def.b = flatten(from, source->inputs[1], list);
    def.c = flatten(from, source->inputs[2], list);
    if (list->count == KARST_FIELD_LIMIT)
        script_fail(from->lua, "%s: a terrain may have at most %d fields", from->what,
                    KARST_FIELD_LIMIT);
    /* Numbered within the terrain, so that no other terrain or pack can change its pattern. */
    if (def.noise.salt == 0 && (def.op == KARST_FIELD_NOISE2 || def.op == KARST_FIELD_NOISE3))
        def.noise.salt = SALT_LIMIT + 1 + (uint32_t)list->count;
    list->sources[list->count] = source;
    list->defs[list->count] = def;
    return (karst_field)++list->count;
}

karst_field fields_read(const table *from, const char *key, field_list *list) {
    lua_State *lua = from->lua;
    if (!table_push(from, key))
        return 0;
    if (lua_type(lua, -1) != LUA_TNUMBER && !luaL_testudata(lua, -1, FIELD))
        table_refuse(from, key, "a field or a number");
    const field *source = check_field(lua, lua_gettop(lua));
    /* A constant that was made just now must live on, or another could take its address. */
    script_keep(lua, -1);
    lua_pop(lua, 1);
    return flatten(from, source, list);
}

karst_field fields_read_flat(const table *from, const char *key, field_list *list) {
    karst_field read = fields_read(from, key, list);
    if (read && list->sources[read - 1]->reads_y)
        script_fail(from->lua, "%s: %s may depend on neither y nor a 3D noise", from->what, key);
    return read;
}
