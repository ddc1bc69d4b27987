/* Leaves, glass and the like show no faces within a body of one block. */
#include "mesh/stages.h"

/* The cells of a row that lie on one side of the chunk. */
static uint32_t border_cells(karst_face side, int row) {
    int last = (int)side % 2 * CHUNK_MASK;
    if (axis_of(side) == AXIS_X)
        return 1U << last;
    return (axis_of(side) == AXIS_Y ? row / CHUNK_SIZE : row % CHUNK_SIZE) == last ? UINT32_MAX : 0;
}

/* The cells of a row whose block is the same as that `step` rows and `shift` bits further on. */
static uint32_t alike_within(const chunk *cells, int row, int step, int shift) {
    uint32_t differing = 0;
    for (uint32_t bit = 0; bit < cells->plane_count; bit++) {
        uint32_t other = cells->planes[bit].rows[row + step];
        differing |= cells->planes[bit].rows[row] ^ (shift < 0 ? other << 1 : other >> shift);
    }
    return ~differing;
}

/* Palettes differ between chunks, so across a border cells are compared one by one. */
static uint32_t alike_beyond(const chunk *cells, const chunk *beyond, int row, uint32_t among,
                             uint32_t mirror) {
    uint32_t alike = 0;
    for (; among; among &= among - 1) {
        uint32_t index = (uint32_t)(row * CHUNK_SIZE + __builtin_ctz(among));
        if (chunk_get(cells, index) == chunk_get(beyond, index ^ mirror))
            alike |= among & -among;
    }
    return alike;
}

void cover_like_cubes(mesher *work, const chunk_mask *cubes) {
    static const uint32_t CELL_STEPS[AXIS_COUNT] = {1, CHUNK_AREA, CHUNK_SIZE};
    for (karst_face face = 0; face < KARST_FACE_COUNT; face++) {
        const chunk *beyond = chunk_beyond(work->around, face);
        uint32_t mirror = CELL_STEPS[axis_of(face)] * CHUNK_MASK;
        int step = step_of(face, AXIS_Y) * CHUNK_SIZE + step_of(face, AXIS_Z);
        for (int row = 0; row < CHUNK_AREA; row++) {
            if (!cubes->rows[row])
                continue;
            uint32_t border = cubes->rows[row] & border_cells(face, row);
            uint32_t inner = cubes->rows[row] & ~border;
            if (inner)
                inner &= alike_within(work->cells, row, step, step_of(face, AXIS_X));
            work->covered[face].rows[row] |=
                inner | alike_beyond(work->cells, beyond, row, border, mirror);
        }
    }
}
