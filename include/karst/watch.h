/* Following long work on a world, and cancelling it. Call these from the world's thread. */
#ifndef KARST_WATCH_H
#define KARST_WATCH_H

#include "karst/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct karst_watcher {
    /* Called on the world's thread, many times a second, from within any call that goes through a
     * box; `done` is from 0 to 1, and starts again for each pass. It must return quickly when it
     * has nothing to do, and may call only those functions of the library that take a const world,
     * sim or player. False cancels the work, which fails with KARST_ERROR_CANCELLED and changes
     * nothing; only ticks that have run stay. */
    bool (*progress)(void *context, double done);
    void *context;
} karst_watcher;

/* Returns the watcher that it replaces. All zero is none. */
karst_watcher karst_world_watch(karst_world *world, karst_watcher watcher);
/* For long work of the host's own: tells the watcher, and fails if that cancels. */
bool karst_world_progress(karst_world *world, double done, karst_error *error);

#ifdef __cplusplus
}
#endif
#endif
