#pragma once

#include "common/numbers.h"
#include "karst/memory.h"

#include <stdbool.h>
#include <stddef.h>

enum { CACHE_LINE = 64 };

/* All the library's memory comes from these, and goes back with karst_free(). Each block remembers
 * its allocator, so only taking memory needs one. They return NULL when it runs out. */
void *heap_allocate(const karst_allocator *heap, size_t size);
void *heap_zeroed(const karst_allocator *heap, size_t count, size_t size);
/* Starts on a cache line, is not cleared, and cannot be resized. */
void *heap_aligned(const karst_allocator *heap, size_t size);
/* `memory` may be NULL, and stays as it was after a failure. */
void *heap_resize(const karst_allocator *heap, void *memory, size_t count, size_t size);
char *heap_copy_text(const karst_allocator *heap, const char *text);
/* At most `length` bytes of it. */
char *heap_copy_part(const karst_allocator *heap, const char *text, size_t length);

/* All that the machine has, or SIZE_MAX if it will not tell. */
size_t machine_megabytes(void);

/* A growing array; all zero is empty, and karst_free(list.items) releases it. */
/* NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression): items may be pointers */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `extra` more items. False when memory runs out, with the list as it was. */
#define LIST_RESERVE(heap, list, extra)                                                            \
    list_reserve(heap, &(list).items, &(list).capacity, (list).count + (extra),                    \
                 sizeof *(list).items)
#define LIST_PUSH(heap, list, ...)                                                                 \
    (LIST_RESERVE(heap, list, 1) && ((list).items[(list).count++] = (__VA_ARGS__), true))
/* NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression) */

bool list_reserve(const karst_allocator *heap, void *items_pointer, size_t *capacity, size_t needed,
                  size_t item_size);
