/* A world on disk: its path, its lock and its birth. `name` is what messages call it. */
#pragma once

#include "base/file.h"

#include <stdio.h>

enum { SIDE_PATH_LIMIT = 4096 };

/* Of a file beside the world. */
typedef struct side_path {
    char text[SIDE_PATH_LIMIT];
} side_path;

/* Held on a file beside the world, since SQLite alone would admit a second writer. */
typedef struct writer_lock {
    side_path path; /* empty when not held */
    int descriptor;
} writer_lock;

/* The absolute path of an existing file, to karst_free(). SQLite cannot take that for a URI or for
 * ":memory:", and every link to the world leads to the same lock. */
char *world_file_find(const karst_allocator *heap, const char *name, karst_error *error);
/* Makes the whole file appear at once. Refuses to overwrite. */
bool world_file_create(const char *path, byte_span contents, karst_error *error);
/* Likewise, from what it writes to the empty file `draft`. */
typedef bool world_drafter(const char *draft, void *context, karst_error *error);
bool world_file_draft(const karst_allocator *heap, const char *path, world_drafter *write_draft,
                      void *context, karst_error *error);

/* Hold the lock of the world that these three start from. None overwrites. No SQLite connection of
 * this process should have it open for a copy, or it would lose its own locks. */
bool world_file_copy(const char *from, const char *to, karst_error *error);
bool world_file_rename(const char *from, const char *to, karst_error *error);
bool world_file_delete(const char *path, karst_error *error);

bool world_file_has_log(const char *path);
/* For reading. NULL if there is none. */
FILE *world_file_open_log(const char *path);
/* Of the file together with its log; zero for a file that is missing. */
void world_file_measure(const char *path, uint64_t *size, int64_t *changed);

bool writer_lock_take(writer_lock *lock, const char *path, const char *name, karst_error *error);
/* Does nothing if it is not held. */
void writer_lock_release(writer_lock *lock);
/* True while a writer has the world, and after one was killed. */
bool writer_lock_exists(const char *path);
/* Fails if a writer has the world now. It makes no file. */
bool writer_lock_check_free(const char *path, const char *name, karst_error *error);
