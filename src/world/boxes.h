/* How chunks cut a box. */
#pragma once

#include "base/space.h"
#include "common/geometry.h"

/* For a box that lies within one chunk. */
static inline bool box_is_chunk(karst_box box) {
    karst_pos size = box_size(box);
    return size.x * size.y * size.z == CHUNK_VOLUME;
}

/* Where a chunk cuts a box. */
typedef struct box_part {
    karst_chunk_pos pos;
    karst_box box;
    bool ended;
} box_part;

/* for (box_part part = first_part(box); !part.ended; next_part(&part, box)) */
static inline box_part first_part(karst_box box) {
    karst_chunk_pos pos = karst_chunk_at(box.min);
    return (box_part){pos, box_overlap(box, chunk_box(pos)), box_is_empty(box)};
}

static inline void next_part(box_part *part, karst_box box) {
    karst_chunk_pos low = karst_chunk_at(box.min), high = karst_chunk_at(box.max);
    if (++part->pos.y > high.y) {
        part->pos.y = low.y;
        if (++part->pos.x > high.x) {
            part->pos.x = low.x;
            part->ended = ++part->pos.z > high.z;
        }
    }
    part->box = box_overlap(box, chunk_box(part->pos));
}
