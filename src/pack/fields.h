/* Fields as Lua values, and their flattening into a recipe's list. */
#pragma once

#include "karst/recipe.h"
#include "pack/table.h"

/* Scripts choose salts up to this, and those above it are given out. */
enum { SALT_LIMIT = 9999999 };

typedef struct field field;

/* The fields of one recipe so far. */
typedef struct field_list {
    size_t count;
    const field *sources[KARST_FIELD_LIMIT];
    karst_field_def defs[KARST_FIELD_LIMIT];
} field_list;

/* Adds x, y, z, noise2 and noise3 to the table on top of the stack. */
void fields_register(lua_State *lua);
/* Adds a table's field or number to the list, after all that it needs. 0 for a missing key. */
karst_field fields_read(const table *from, const char *key, field_list *list);
/* The same, for a field that may not depend on y. */
karst_field fields_read_flat(const table *from, const char *key, field_list *list);
