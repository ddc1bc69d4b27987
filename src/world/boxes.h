/* Arithmetic on cells and boxes. */
#pragma once

#include "base/space.h"

static inline karst_pos pos_plus(karst_pos a, karst_pos b) {
    return (karst_pos){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline karst_pos pos_minus(karst_pos a, karst_pos b) {
    return (karst_pos){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline karst_pos pos_towards(karst_face side, int32_t blocks) {
    karst_pos way = karst_pos_beside((karst_pos){0}, side);
    return (karst_pos){way.x * blocks, way.y * blocks, way.z * blocks};
}

static inline karst_pos box_size(karst_box box) {
    return pos_plus(pos_minus(box.max, box.min), (karst_pos){1, 1, 1});
}

static inline karst_box box_from(karst_pos low, karst_pos size) {
    return (karst_box){low, pos_minus(pos_plus(low, size), (karst_pos){1, 1, 1})};
}

static inline karst_box box_shifted(karst_box box, karst_pos by) {
    return (karst_box){pos_plus(box.min, by), pos_plus(box.max, by)};
}

static inline bool box_is_empty(karst_box box) {
    return box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z;
}

/* For a box that lies within one chunk. */
static inline bool box_is_chunk(karst_box box) {
    karst_pos size = box_size(box);
    return size.x * size.y * size.z == CHUNK_VOLUME;
}

/* The bits of a row from one x to another in the same chunk. */
static inline uint32_t row_between(int32_t low, int32_t high) {
    return UINT32_MAX << (low & CHUNK_MASK) & UINT32_MAX >> (~high & CHUNK_MASK);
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
