#include "world/world.h"

karst_watcher karst_world_watch(karst_world *world, karst_watcher watcher) {
    karst_watcher replaced = world->watcher;
    world->watcher = watcher;
    world->work_done = 0;
    return replaced;
}

bool karst_world_progress(karst_world *world, double done, karst_error *error) {
    world->work_done = done;
    return !world->watcher.progress || world->watcher.progress(world->watcher.context, done) ||
           karst_fail(error, KARST_ERROR_CANCELLED, "cancelled");
}
