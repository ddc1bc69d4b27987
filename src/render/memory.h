/* Allocation that reports its failure. */
#pragma once

#include "karst/base.h"

/* Zeroed. */
void *render_allocate(size_t count, size_t size, karst_error *error);
/* As realloc(). */
void *render_resize(void *memory, size_t size, karst_error *error);

/* Memory that is reused from frame to frame, and only grows. */
typedef struct scratch {
    void *bytes;
    size_t size;
} scratch;

/* Makes room for `size` bytes, keeping those that are there. The result is `memory->bytes`. */
void *scratch_reserve(scratch *memory, size_t size, karst_error *error);
