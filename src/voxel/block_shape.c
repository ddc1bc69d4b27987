#include "voxel/block_shape.h"

#include <math.h>

/* Sides are compared on a grid. A quad that is off it counts for a little less than it covers. */
enum { GRID = 16, FULL_ROW = (1 << GRID) - 1 };

karst_face quad_side(const karst_model_quad *quad) {
    for (int corner = 0; corner < 4 && quad->face != KARST_TWO_SIDED; corner++)
        if (quad->corners[corner][quad->face / 2] != (float)(quad->face % 2))
            return KARST_FACE_COUNT;
    return quad->face;
}

karst_cell_box model_bounds(const karst_model_quad *quads, size_t count) {
    karst_cell_box box = {{1, 1, 1}, {0, 0, 0}};
    for (size_t corner = 0; corner < count * 4; corner++) {
        for (int axis = 0; axis < 3; axis++) {
            float at = quads[corner / 4].corners[corner % 4][axis];
            at = at > 1 ? 1 : at > 0 ? at : 0;
            box.min[axis] = at < box.min[axis] ? at : box.min[axis];
            box.max[axis] = at > box.max[axis] ? at : box.max[axis];
        }
    }
    return box;
}

static bool is_upright_rectangle(const karst_model_quad *quad, int across, int down) {
    for (int corner = 0; corner < 4; corner++) {
        const float *from = quad->corners[corner], *to = quad->corners[(corner + 1) % 4];
        if ((from[across] == to[across]) == (from[down] == to[down]))
            return false;
    }
    return true;
}

static void cover(uint32_t rows[GRID], const karst_model_quad *quad) {
    int across = ((int)quad->face / 2 + 1) % 3, down = (across + 1) % 3;
    if (!is_upright_rectangle(quad, across, down))
        return;
    karst_cell_box box = model_bounds(quad, 1);
    uint32_t from = UINT32_MAX << (int)ceilf(box.min[across] * GRID);
    uint32_t past = UINT32_MAX << (int)(box.max[across] * GRID);
    for (int row = (int)ceilf(box.min[down] * GRID); row < (int)(box.max[down] * GRID); row++)
        rows[row] |= from & ~past;
}

uint8_t model_covered_sides(const karst_model_quad *quads, size_t count) {
    uint32_t rows[KARST_FACE_COUNT][GRID] = {{0}};
    for (size_t i = 0; i < count; i++)
        if (quad_side(&quads[i]) != KARST_FACE_COUNT)
            cover(rows[quads[i].face], &quads[i]);
    unsigned sides = 0;
    for (int side = 0; side < KARST_FACE_COUNT; side++) {
        uint32_t common = FULL_ROW;
        for (int row = 0; row < GRID; row++)
            common &= rows[side][row];
        sides |= (unsigned)(common == FULL_ROW) << side;
    }
    return (uint8_t)sides;
}
