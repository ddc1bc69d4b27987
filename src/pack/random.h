/* Random numbers that are the same on every machine. */
#pragma once

#include "pack/script.h"

/* Adds random to the table on top of the stack. */
void random_register(lua_State *lua);
