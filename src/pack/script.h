/* A Lua state that can compute and nothing else, within limits of time and memory. */
#pragma once

#include "karst/base.h"

#include <lauxlib.h>
#include <lua.h>

enum { SCRIPT_SECONDS = 1, SCRIPT_MEGABYTES = 64 };

typedef struct script {
    lua_State *lua;
    size_t bytes_used;
    double deadline;    /* in CPU seconds of this thread */
    double soonest_end; /* on the process's clock: the deadline cannot come before */
    const char *folder; /* where `require` looks */
    void *host;
} script;

/* `library` returns the table that scripts know as `karst`. The script must not move afterwards. */
bool script_open(script *self, lua_CFunction library, void *host, karst_error *error);
/* Takes one that is all zero, or that failed to open, too. */
void script_close(script *self);
/* Runs the folder's init.lua. */
bool script_run(script *self, const char *folder, karst_error *error);
/* Runs a function within the same limits. Its argument is light userdata. */
bool script_call(script *self, lua_CFunction function, void *argument, karst_error *error);

script *script_of(lua_State *lua);
void *script_host(lua_State *lua);
/* Fails the script at its current line. Takes the formats of lua_pushfstring(). */
_Noreturn void script_fail(lua_State *lua, const char *format, ...);
/* For long loops in C. Fails the script if its time is up. */
void script_check_clock(lua_State *lua);
/* Pushes "FILE:LINE: " for the current line. */
void script_push_place(lua_State *lua);
/* Pushes the table that the registry holds under this name, making it if need be. */
void script_push_registry(lua_State *lua, const char *name);
/* Saves a value from the garbage collector. */
void script_keep(lua_State *lua, int index);
/* These two give memory that lasts until the script closes, and that counts towards its limit. */
void *script_allocate(lua_State *lua, size_t size);
const char *script_keep_string(lua_State *lua, int index);
