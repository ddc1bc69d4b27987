/* The columns in memory: loading them, keeping them and letting them go. */
#pragma once

#include "world/checks.h"
#include "world/world.h"

enum { PRIORITY_SAVE, PRIORITY_EDIT, PRIORITY_NEEDED, PRIORITY_STREAM };

struct site {
    job load;
    karst_world *world;
    column_pos pos;
    const column *stack; /* NULL until it has loaded, and if that failed */
    /* As the recipe made it, with no tops, so that saving need not make it again. NULL until it has
     * an edit; the job's, while it is loading. */
    const column *generated;
    bool loading;
    column *arrival;    /* the job's, while it is loading */
    karst_error *fault; /* likewise; why it failed, or has stand-ins for damaged chunks */
    int pins;
    chain idle;
    uint64_t wanted_until;      /* a count of updates */
    uint64_t save_serial;       /* of its last edit: it stays until that is on disk */
    const column *before;       /* while an open edit has changed it */
    const column *before_group; /* while an open group has */
    bool tinkered;              /* a single cell has been set in it */
    bool tops_are_stale;        /* in the open edit */
    uint64_t retry_at;          /* a count of updates, after it failed to load */
};

/* Keeps the site in memory, and starts loading it if need be. NULL when memory runs out. */
site *site_pin(karst_world *world, column_pos pos, int priority);
/* As site_pin(), and waits until it has loaded. All long work comes through here, so this is
 * where the watcher is told, and can cancel. */
site *site_pin_loaded(karst_world *world, column_pos pos, karst_error *error);
/* Fails if a damaged chunk holds any of a loaded site's cells between those heights. */
bool site_check_sound(const site *place, int32_t low, int32_t high, karst_error *error);
void site_unpin(site *place);
/* Moves its loading up to that priority, and never down. */
void site_hurry(site *place, int priority);

/* Frees a few of the sites that have long been idle. */
void sites_trim(karst_world *world);
/* Frees them all. None may be pinned or loading. */
void sites_clear(karst_world *world);

typedef bool site_visitor(void *context, site *place, karst_error *error);
/* Checks the box, then visits each column that it touches, while workers load those ahead. It
 * fails on a damaged chunk in the box. */
bool sites_visit(karst_world *world, karst_box box, site_visitor *visit, void *context,
                 karst_error *error);
/* The same for a list of columns. */
bool sites_visit_each(karst_world *world, const column_pos *columns, size_t count,
                      site_visitor *visit, void *context, karst_error *error);
