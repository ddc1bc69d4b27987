/* The end of an error about a name that the world lacks. */
#pragma once

#include "karst/world.h"

/* NULL past the last. */
typedef const char *name_lister(const karst_world *world, size_t index);

static inline void add_known_names(const karst_world *world, name_lister *name_at,
                                   karst_error *error) {
    const char *known;
    for (size_t i = 0; error && (known = name_at(world, i)); i++)
        karst_fail(error, error->code, "%s%s%s", error->message, i ? ", " : "; it has ", known);
}
