/* Finds the chunks that the eye may see.
 *
 * It walks outward from the eye's chunk, through the openings that pockets of air share. Each
 * pocket carries the rectangle of the picture through which it shows, and each opening narrows
 * that. So the frustum is only the first window, and a cave mouth shows no more than lies in line
 * with it. */
#pragma once

#include "render/lens.h"
#include "render/shelf.h"

/* From -1 to 1 across the picture. It is empty if left is past right. */
typedef struct sight_window {
    float left, bottom, right, top;
} sight_window;

typedef struct sight_visit {
    karst_chunk_pos pos;
    shelf_chunk *chunk; /* NULL for open air */
    float distance;     /* from the eye to the chunk's nearest point */
    uint32_t seen;      /* a bit for each pocket that has a window */
    sight_window windows[KARST_POCKET_LIMIT];
} sight_visit;

enum { SIGHT_SPAN = 128 };

/* Starts from all zero. */
typedef struct sight {
    scratch visits; /* sight_visit, each before all that it can hide */
    size_t count;
    /* The last visit in each column, above the eye and not. */
    uint32_t latest[2][SIGHT_SPAN][SIGHT_SPAN];
} sight;

void sight_free(sight *walk);
/* Visits no chunk further than `distance`. Without `culling`, it visits all the rest. */
bool sight_walk(sight *walk, const shelf *chunks, const lens *view, float distance, bool culling,
                karst_error *error);
