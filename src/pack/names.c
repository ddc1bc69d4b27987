#include "pack/names.h"

#include <string.h>

enum { NAME_LIMIT = 64 };

void name_check(lua_State *lua, const char *what, const char *name) {
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_");
    if (length == 0 || length > NAME_LIMIT || name[length] != '\0')
        script_fail(lua, "%s: a name is 1 to %d lower-case letters, digits and _, not \"%s\"", what,
                    NAME_LIMIT, name);
}

bool name_is_claimed(lua_State *lua, const char *kind, const char *name) {
    script_push_registry(lua, kind);
    bool claimed = lua_getfield(lua, -1, name) != LUA_TNIL;
    lua_pop(lua, 2);
    return claimed;
}

const char *name_claim(table *from) {
    lua_State *lua = from->lua;
    table_require(from, "name");
    const char *name = table_string(from, "name");
    name_check(lua, from->what, name);
    if (name_is_claimed(lua, from->what, name))
        script_fail(lua, "there is already a %s called %s", from->what, name);
    script_push_registry(lua, from->what);
    lua_pushboolean(lua, true);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
    from->what = lua_pushfstring(lua, "%s %s", from->what, name);
    return name;
}
