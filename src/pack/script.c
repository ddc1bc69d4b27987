#include "pack/script.h"

#include "common/failure.h"
#include "pack/sandbox.h"
#include "platform/paths.h"
#include "platform/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { INSTRUCTIONS_PER_CLOCK_CHECK = 100 };

static const char KEPT[] = "karst.kept";

script *script_of(lua_State *lua) {
    void *self = NULL;
    lua_getallocf(lua, &self);
    return self;
}

void *script_host(lua_State *lua) {
    return script_of(lua)->host;
}

void script_fail(lua_State *lua, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    lua_pushvfstring(lua, format, arguments);
    va_end(arguments);
    lua_error(lua);
    abort();
}

void script_push_place(lua_State *lua) {
    lua_Debug frame;
    int level = 0;
    while (lua_getstack(lua, level, &frame) && lua_getinfo(lua, "l", &frame) &&
           frame.currentline <= 0)
        level++;
    luaL_where(lua, level);
}

void script_push_registry(lua_State *lua, const char *name) {
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, name);
}

void script_keep(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    script_push_registry(lua, KEPT);
    lua_pushvalue(lua, index);
    lua_rawsetp(lua, -2, lua_topointer(lua, index));
    lua_pop(lua, 1);
}

void *script_allocate(lua_State *lua, size_t size) {
    void *memory = memset(lua_newuserdatauv(lua, size, 0), 0, size);
    script_keep(lua, -1);
    lua_pop(lua, 1);
    return memory;
}

const char *script_keep_string(lua_State *lua, int index) {
    script_keep(lua, index);
    return lua_tostring(lua, index);
}

static void *reallocate(void *context, void *block, size_t old_size, size_t size) {
    script *self = context;
    size_t others = self->bytes_used - (block ? old_size : 0);
    if (size == 0) {
        free(block);
        self->bytes_used = others;
        return NULL;
    }
    void *moved = size <= ((size_t)SCRIPT_MEGABYTES << 20) - others ? realloc(block, size) : NULL;
    if (moved)
        self->bytes_used = others + size;
    return moved;
}

/* It counts CPU time, so that a busy machine does not fail a good pack. That is slow to read. */
void script_check_clock(lua_State *lua) {
    const script *self = script_of(lua);
    if (process_clock() > self->soonest_end && process_thread_time() > self->deadline)
        script_fail(lua, "a pack must load within %d second; is this an endless loop?",
                    SCRIPT_SECONDS);
}

static void check_clock(lua_State *lua, lua_Debug *event) {
    (void)event;
    script_check_clock(lua);
}

bool script_open(script *self, lua_CFunction library, void *host, karst_error *error) {
    *self = (script){.host = host};
    self->lua = lua_newstate(reallocate, self);
    if (!self->lua)
        return fail_memory(error);
    lua_pushcfunction(self->lua, sandbox_open);
    lua_pushcfunction(self->lua, library);
    return lua_pcall(self->lua, 1, 0, 0) == LUA_OK || fail_memory(error);
}

void script_close(script *self) {
    if (self->lua)
        lua_close(self->lua);
}

static bool starts_with_place(const char *message) {
    const char *suffix = strstr(message, ".lua:");
    return suffix && suffix + 4 == strchr(message, ':') && strspn(suffix + 5, "0123456789") > 0;
}

static void describe_failure(lua_State *thread, int status, karst_error *error) {
    if (status == LUA_ERRMEM)
        karst_fail(error, KARST_ERROR_INVALID, "packs may use at most %d MB of memory",
                   SCRIPT_MEGABYTES);
    else
        karst_fail(error, KARST_ERROR_INVALID, "%s",
                   lua_type(thread, -1) == LUA_TSTRING ? lua_tostring(thread, -1)
                                                       : "an error was raised with no message");
    lua_Debug frame;
    for (int level = 0; !starts_with_place(error->message) && lua_getstack(thread, level, &frame);
         level++) {
        if (lua_getinfo(thread, "Sl", &frame) && frame.currentline > 0) {
            karst_fail(error, error->code, "%s:%d: %s", frame.short_src, frame.currentline,
                       error->message);
            break;
        }
    }
    for (char *at = error->message; (at = strpbrk(at, "\r\n"));)
        *at = ' ';
}

typedef struct call {
    lua_CFunction function;
    void *argument;
    karst_error failure;
} call;

/* A coroutine keeps its call stack when it fails, so even running out of memory has a line. */
static int run_in_coroutine(lua_State *lua) {
    call *made = lua_touserdata(lua, 1);
    lua_State *thread = lua_newthread(lua);
    lua_pushcfunction(thread, made->function);
    lua_pushlightuserdata(thread, made->argument);
    lua_sethook(thread, check_clock, LUA_MASKCOUNT, INSTRUCTIONS_PER_CLOCK_CHECK);
    int results = 0;
    int status = lua_resume(thread, lua, 1, &results);
    if (status != LUA_OK)
        describe_failure(thread, status, &made->failure);
    return 0;
}

bool script_call(script *self, lua_CFunction function, void *argument, karst_error *error) {
    self->deadline = process_thread_time() + SCRIPT_SECONDS;
    self->soonest_end = process_clock() + SCRIPT_SECONDS;
    call made = {.function = function, .argument = argument};
    lua_settop(self->lua, 0);
    lua_pushcfunction(self->lua, run_in_coroutine);
    lua_pushlightuserdata(self->lua, &made);
    if (lua_pcall(self->lua, 1, 0, 0) != LUA_OK)
        return fail_memory(error);
    return made.failure.code == KARST_OK ||
           karst_fail(error, made.failure.code, "%s", made.failure.message);
}

static int run_init(lua_State *lua) {
    karst_error *missing = lua_touserdata(lua, 1);
    const char *folder = script_of(lua)->folder;
    if (!path_is_readable(lua_pushfstring(lua, "%s/init.lua", folder))) {
        karst_fail(missing, KARST_ERROR_NOT_FOUND,
                   "%s is not a pack: give the folder, unzipped, that has init.lua in it (%s)",
                   folder, strerror(errno));
        return 0;
    }
    lua_pushcfunction(lua, sandbox_require);
    lua_pushliteral(lua, "init");
    lua_call(lua, 1, 0);
    return 0;
}

bool script_run(script *self, const char *folder, karst_error *error) {
    self->folder = folder;
    karst_error missing = {0};
    return script_call(self, run_init, &missing, error) &&
           (missing.code == KARST_OK || karst_fail(error, missing.code, "%s", missing.message));
}
