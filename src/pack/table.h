/* Typed reading of the tables that scripts pass. Whatever is wrong fails the script. */
#pragma once

#include "pack/script.h"

typedef struct table {
    lua_State *lua;
    int index;        /* on the stack */
    const char *what; /* names it in errors */
    int argument;     /* if not 0: a value that is a function is called with this stack index */
} table;

/* Lists of words end in NULL. */
typedef const char *const words[];

/* Refuses anything but a table whose keys are all among `keys`. */
table table_open(lua_State *lua, int index, const char *what, words keys);
/* The length of a table that must be a plain list of `least` to `most` values. */
int table_open_list(lua_State *lua, int index, const char *what, int least, int most);
/* Fails with "WHAT: KEY must be EXPECTED, not ..." about the value on top of the stack. */
_Noreturn void table_refuse(const table *from, const char *key, const char *expected);
void table_require(const table *from, const char *key);

/* Pushes the value if there is one. */
bool table_push(const table *from, const char *key);
/* Likewise, but it must be a list of at most `most` values. Returns how many; 0 pushes nothing. */
int table_push_list(const table *from, const char *key, int most);

/* These leave the stack as it was. Those with no fallback give 0 or NULL for a missing key. */

bool table_boolean(const table *from, const char *key, bool fallback);
int table_integer(const table *from, const char *key, int least, int most);
float table_number(const table *from, const char *key, float least, float most);
/* Lasts until the script closes. */
const char *table_string(const table *from, const char *key);
/* The position of the value among `choices`. */
int table_choice(const table *from, const char *key, words choices, int fallback);
/* A list of choices, as a bit for the position of each. */
unsigned table_choices(const table *from, const char *key, words choices);
/* Reads a list of `count` numbers, or one number that stands for them all. */
void table_numbers(const table *from, const char *key, float least, float most, float *numbers,
                   int count);
void table_integers(const table *from, const char *key, uint8_t most, uint8_t *integers, int count);
