/* The hash of each chunk as it was just after its last change. A world forgets columns and reads
 * them again, so comparing it with its own file would miss an edit that was never saved. */
#pragma once

#include "base/map.h"
#include "karst/watch.h"

typedef struct diary {
    map changed;                       /* a set of chunks that are still to be hashed */
    map hashes[KARST_DIMENSION_LIMIT]; /* of uint64_t, by chunk_key() */
} diary;

/* It must not move while the world is open. */
void diary_begin(diary *edits, karst_world *world);
void diary_clear(diary *edits);
/* Call after each edit. */
void diary_catch_up(diary *edits, karst_world *world);
/* Compares the chunks of the world's present dimension that lie in a box, and counts them. */
uint64_t diary_compare(const diary *edits, karst_world *world, karst_box within);
