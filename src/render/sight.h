/* Finds the chunks that the eye may see.
 *
 * It walks outward from the eye's chunk, through the openings that pockets of air share. Each
 * pocket carries the rectangle of the picture through which it shows, and each opening narrows
 * that. So the frustum is only the first window, and a cave mouth shows no more than lies in line
 * with it. What leaves the columns of real chunks makes one window on the far view. */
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
    uint32_t seen;      /* a bit for each pocket that has a window */
    sight_window windows[KARST_POCKET_LIMIT];
} sight_visit;

enum { SIGHT_SPAN = 128 };

/* Starts from all zero. */
typedef struct sight {
    uint32_t number; /* of the last walk; the chunks that it reached have it as their `seen_in` */
    karst_chunk_pos low, high; /* it stayed between these */
    sight_window outside; /* where anything else may show: far tiles, and chunks beyond those */
    scratch visits;       /* sight_visit */
    size_t count;
    /* The last visit in each column, above the eye and not. */
    uint32_t latest[2][SIGHT_SPAN][SIGHT_SPAN];
    uint32_t whole_in[SIGHT_SPAN][SIGHT_SPAN]; /* the last walk for which the column was whole */
} sight;

/* False while it is dissolving, when it hides nothing. */
static inline bool tile_is_whole(const karst_tile *tile) {
    return tile->from == 0 && tile->to == 1;
}

static inline bool sight_covers(const sight *walk, karst_chunk_pos pos) {
    return pos.x >= walk->low.x && pos.x <= walk->high.x && pos.y >= walk->low.y &&
           pos.y <= walk->high.y && pos.z >= walk->low.z && pos.z <= walk->high.z;
}

void sight_free(sight *walk);
bool sight_walk(sight *walk, const shelf *chunks, const render_frame *frame, const lens *view,
                karst_error *error);
