/* Hearing of changes to a world, and following and cancelling long work on it.
 *
 * Call these from the world's thread. */
#ifndef KARST_WATCH_H
#define KARST_WATCH_H

#include "karst/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct karst_listener {
    /* Called on the world's thread once an edit or a transaction has succeeded, whoever made it:
     * undo, flow and falling sand count too. Each box lies within one chunk. Together they hold
     * every cell that changed and every move of smooth ground, and they may overlap. It may call
     * only those functions of the library that take a const world, as karst_world_peek() does. */
    void (*changed)(void *context, karst_box box);
    void *context;
} karst_listener;

/* Returns the listener that it replaces, for the new one to call too. All zero is none. */
karst_listener karst_world_listen(karst_world *world, karst_listener hearer);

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
