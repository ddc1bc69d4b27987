#include "pack/options.h"

#include "pack/names.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { OPTION_LIMIT = 16 };

static const float OPTION_MAX = 1e9F;

typedef struct option {
    const char *name;
    float least, most;
    double value;
} option;

static option read_option(const table *terrain, int number) {
    static words KEYS = {"name", "default", "min", "max", NULL};
    lua_State *lua = terrain->lua;
    const char *what = lua_pushfstring(lua, "%s: option %d", terrain->what, number);
    lua_geti(lua, -2, number);
    table from = table_open(lua, -1, what, KEYS);
    for (int i = 0; KEYS[i]; i++)
        table_require(&from, KEYS[i]);
    option read = {.name = table_string(&from, "name")};
    name_check(lua, what, read.name);
    read.least = table_number(&from, "min", -OPTION_MAX, OPTION_MAX);
    read.most = table_number(&from, "max", read.least, OPTION_MAX);
    read.value = table_number(&from, "default", read.least, read.most);
    lua_pop(lua, 2);
    return read;
}

static bool apply(option *known, int count, const char *text) {
    size_t length = strcspn(text, "=");
    for (option *named = known; named < known + count && text[length]; named++) {
        if (strlen(named->name) != length || strncasecmp(named->name, text, length) != 0)
            continue;
        char *end = NULL;
        named->value = strtof(text + length + 1, &end);
        return end > text + length + 1 && *end == '\0' && named->value >= named->least &&
               named->value <= named->most;
    }
    return false;
}

static bool refuse(const option *known, int count, const char *text, karst_error *error) {
    karst_fail(error, KARST_ERROR_INVALID, "cannot set \"%.40s\": this terrain takes %s", text,
               count ? "KEY=VALUE for" : "no options");
    for (int i = 0; error && i < count; i++)
        karst_fail(error, error->code, "%s%s %s (%g to %g)", error->message, i ? "," : "",
                   known[i].name, (double)known[i].least, (double)known[i].most);
    return false;
}

bool options_push(const table *terrain, const char *const *texts, size_t count,
                  karst_error *error) {
    lua_State *lua = terrain->lua;
    option known[OPTION_LIMIT];
    int known_count = table_push_list(terrain, "options", OPTION_LIMIT);
    for (int i = 0; i < known_count; i++)
        known[i] = read_option(terrain, i + 1);
    lua_pop(lua, known_count > 0);
    for (size_t i = 0; i < count; i++)
        if (!apply(known, known_count, texts[i]))
            return refuse(known, known_count, texts[i], error);
    lua_newtable(lua);
    for (int i = 0; i < known_count; i++) {
        lua_pushnumber(lua, known[i].value);
        lua_setfield(lua, -2, known[i].name);
    }
    return true;
}
