#pragma once

#include "common/failure.h"

/* Hands on an error that was met earlier, or on another thread. */
static inline bool fail_with(karst_error *error, const karst_error *cause) {
    if (error)
        *error = *cause;
    return false;
}
