#pragma once

#include <stdbool.h>
#include <stddef.h>

#define LENGTH(array) (sizeof(array) / sizeof(array)[0])

enum { CACHE_LINE = 64 };

/* Starts on a cache line, is not cleared, and is released with free(). */
void *allocate_aligned(size_t size);

/* A growing array; all zero is empty, and free(list.items) releases it. */
/* NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression): items may be pointers */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `extra` more items. False when memory runs out, with the list as it was. */
#define LIST_RESERVE(list, extra)                                                                  \
    list_reserve(&(list).items, &(list).capacity, (list).count + (extra), sizeof *(list).items)
#define LIST_PUSH(list, ...)                                                                       \
    (LIST_RESERVE(list, 1) && ((list).items[(list).count++] = (__VA_ARGS__), true))
/* NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression) */

bool list_reserve(void *items_pointer, size_t *capacity, size_t needed, size_t item_size);
