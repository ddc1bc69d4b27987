/* Shows that a world is being read. It keeps out no writer, and makes no file. */
#pragma once

#include "karst/base.h"

/* All zero is not held. */
typedef struct reader_lock {
    bool held;
    int descriptor;
} reader_lock;

/* Where the file system has no such locks, reading goes on without one. */
reader_lock reader_lock_take(const char *path);
void reader_lock_release(reader_lock *lock);
/* Fails if a reader has the world now. `name` is what the message calls it. */
bool reader_lock_check_free(const char *path, const char *name, karst_error *error);
