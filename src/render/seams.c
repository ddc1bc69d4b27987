#include "render/seams.h"

#include <stdbool.h>
#include <string.h>

#include "common/numbers.h"

void seams_clear(seams *open) {
    memset(open, 0, sizeof *open);
}

static bool is_same_point(const float a[2], const float b[2]) {
    return a[0] == b[0] && a[1] == b[1];
}

float seams_add(seams *open, seam side) {
    uint32_t pixel = (uint32_t)side.x << 16 | (uint32_t)side.y;
    seam *other = &open->slots[pixel * 0x9e3779b1U >> (32 - SEAM_SLOT_BITS)];
    if (other->x == side.x && other->y == side.y && is_same_point(other->from, side.to) &&
        is_same_point(other->to, side.from))
        return min_f32(other->nearness, side.nearness);
    *other = side;
    return 0;
}
