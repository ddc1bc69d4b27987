/* The failures that any room can meet. Both return false. */
#pragma once

#include "karst/base.h"

#include <errno.h>
#include <string.h>

static inline bool fail_memory(karst_error *error) {
    karst_fail(error, KARST_ERROR_MEMORY, "out of memory");
    return false;
}

/* After a call to the system that has set errno: "cannot read PATH: ...". */
static inline bool fail_system(const char *verb, const char *path, karst_error *error) {
    return karst_fail(error, errno == ENOENT ? KARST_ERROR_NOT_FOUND : KARST_ERROR_IO,
                      "cannot %s %.300s: %s", verb, path, strerror(errno));
}
