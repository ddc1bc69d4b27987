#include "base/space.h"

#include <math.h>

karst_box karst_box_between(karst_pos a, karst_pos b) {
    return box_around((karst_box){a, a}, (karst_box){b, b});
}

static int32_t cell_coordinate(double value) {
    const double far = 2e9;
    if (!(value > -far))
        return (int32_t)-far;
    return (int32_t)(value < far ? floor(value) : far);
}

karst_pos karst_pos_at(karst_vec3 point) {
    return (karst_pos){cell_coordinate(point.x), cell_coordinate(point.y),
                       cell_coordinate(point.z)};
}

/* At the end of 32 bits it wraps round. */
static int32_t stepped(int32_t value, bool up, bool down) {
    return (int32_t)((uint32_t)value + up - down);
}

karst_pos karst_pos_beside(karst_pos pos, karst_face face) {
    return (karst_pos){stepped(pos.x, face == KARST_FACE_EAST, face == KARST_FACE_WEST),
                       stepped(pos.y, face == KARST_FACE_UP, face == KARST_FACE_DOWN),
                       stepped(pos.z, face == KARST_FACE_SOUTH, face == KARST_FACE_NORTH)};
}

karst_chunk_pos karst_chunk_at(karst_pos pos) {
    return (karst_chunk_pos){pos.x >> CHUNK_SHIFT, pos.y >> CHUNK_SHIFT, pos.z >> CHUNK_SHIFT};
}

bool karst_pos_in_world(karst_pos pos) {
    return pos.x >= -KARST_WORLD_RADIUS && pos.x <= KARST_WORLD_RADIUS && pos.y >= 0 &&
           pos.y < KARST_WORLD_HEIGHT && pos.z >= -KARST_WORLD_RADIUS &&
           pos.z <= KARST_WORLD_RADIUS;
}

karst_box chunk_box(karst_chunk_pos pos) {
    karst_pos min = {pos.x * CHUNK_SIZE, pos.y * CHUNK_SIZE, pos.z * CHUNK_SIZE};
    return (karst_box){min, {min.x + CHUNK_MASK, min.y + CHUNK_MASK, min.z + CHUNK_MASK}};
}

static karst_pos lower(karst_pos a, karst_pos b) {
    return (karst_pos){min_i32(a.x, b.x), min_i32(a.y, b.y), min_i32(a.z, b.z)};
}

static karst_pos higher(karst_pos a, karst_pos b) {
    return (karst_pos){max_i32(a.x, b.x), max_i32(a.y, b.y), max_i32(a.z, b.z)};
}

karst_box box_overlap(karst_box a, karst_box b) {
    return (karst_box){higher(a.min, b.min), lower(a.max, b.max)};
}

karst_box box_around(karst_box a, karst_box b) {
    return (karst_box){lower(a.min, b.min), higher(a.max, b.max)};
}

karst_box box_grown(karst_box box, int32_t cells) {
    return (karst_box){{box.min.x - cells, box.min.y - cells, box.min.z - cells},
                       {box.max.x + cells, box.max.y + cells, box.max.z + cells}};
}
