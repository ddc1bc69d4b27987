/* Whole files, in memory. */
#pragma once

#include "base/memory.h"
#include "karst/base.h"

typedef LIST(uint8_t) byte_list;

typedef struct byte_span {
    const uint8_t *bytes;
    size_t size;
} byte_span;

/* Refuses anything but a plain file of at most `limit` bytes. Free the list either way. */
bool file_read(const karst_allocator *heap, const char *path, size_t limit, byte_list *contents,
               karst_error *error);
/* Whether there is a plain file that starts with this text, of up to 64 bytes. */
bool file_starts_with(const char *path, const char *text);
/* Makes the whole file appear at once, in place of any that is there. It follows links. */
bool file_replace(const char *path, const byte_list *contents, karst_error *error);
