/* What kinds of block mean to the mesher. */
#include "mesh/stages.h"

uint32_t block_traits(const block_info *info) {
    const karst_block_def *def = &info->def;
    if (info->opaque || info->kind == KARST_AIR)
        return 0;
    if (def->model)
        return TRAIT_MODEL;
    uint32_t traits = (uint32_t)TRAIT_IN_PASS << def->pass;
    if (def->fluid == KARST_FLUID_NONE)
        return def->pass == KARST_PASS_BLENDED ? traits | TRAIT_BLENDED_CUBE : traits;
    uint32_t sort = (def->fluid == KARST_FLUID_LAVA ? 2U : 0U) + (def->pass == KARST_PASS_OPAQUE);
    bool flowing = def->fluid_level % KARST_FLUID_FALLING != 0;
    return traits | (uint32_t)TRAIT_SORT << sort | (flowing ? TRAIT_FLOWING : 0);
}

uint32_t palette_traits(const karst_blocks *blocks, const chunk *cells) {
    uint32_t traits = 0;
    for (uint32_t entry = 0; entry < cells->palette_count; entry++)
        traits |= block_traits(block_info_of(blocks, cells->palette[entry]));
    return traits;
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
