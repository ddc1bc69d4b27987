#pragma once

#include "karst/base.h"

static inline bool fail_memory(karst_error *error) {
    karst_fail(error, KARST_ERROR_MEMORY, "out of memory");
    return false;
}

/* Hands on an error that was met earlier, or on another thread. */
static inline bool fail_with(karst_error *error, const karst_error *cause) {
    if (error)
        *error = *cause;
    return false;
}
