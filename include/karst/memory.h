/* Where the library's memory comes from. */
#ifndef KARST_MEMORY_H
#define KARST_MEMORY_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Wherever one is asked for, NULL or all zero means malloc(). It is borrowed until all that came
 * from it has been released. What is made from a world or a table of blocks uses that one's
 * allocator. A world calls it from its workers too, several at once.
 *
 * zstd and zlib use it, and xxHash needs none. SQLite, cJSON, libpng and the C library keep to the
 * process's own. */
typedef struct karst_allocator {
    /* Aligned as by malloc(). NULL fails the work with KARST_ERROR_MEMORY, and loses nothing. */
    void *(*allocate)(void *context, size_t size);
    /* Never given NULL. The size is the one that was asked for. An arena may leave it out. */
    void (*release)(void *context, void *memory, size_t size);
    void *context;
} karst_allocator;

/* For memory that the library hands over, which free() cannot take. Takes NULL too. Any thread may
 * call it. */
void karst_free(void *memory);

#ifdef __cplusplus
}
#endif
#endif
