/* The numbers that a terrain lets players choose. */
#pragma once

#include "pack/table.h"

/* Pushes a table of each option's value: its default, unless one of the "KEY=VALUE" texts sets it.
 * A wrong declaration fails the script. A wrong text fails `error`, which lists the options. */
bool options_push(const table *terrain, const char *const *texts, size_t count, karst_error *error);
