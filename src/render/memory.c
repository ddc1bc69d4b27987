#include "render/memory.h"

#include <stdlib.h>

static void *checked(void *memory, karst_error *error) {
    if (!memory)
        karst_fail(error, KARST_ERROR_MEMORY, "out of memory for drawing: try a shorter distance");
    return memory;
}

void *render_allocate(size_t count, size_t size, karst_error *error) {
    return checked(calloc(count, size), error);
}

void *render_resize(void *memory, size_t size, karst_error *error) {
    return checked(realloc(memory, size), error);
}

void *scratch_reserve(scratch *memory, size_t size, karst_error *error) {
    if (memory->bytes && size <= memory->size)
        return memory->bytes;
    size_t roomy = size + size / 2 + 1;
    void *bytes = render_resize(memory->bytes, roomy, error);
    if (bytes)
        *memory = (scratch){bytes, roomy};
    return bytes;
}
