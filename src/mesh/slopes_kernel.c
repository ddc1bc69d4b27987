/* Fluid whose surface is not flat, cell by cell. */
#include "mesh/kernels.h"

enum { DEEPEST_DROP = 15 };

uint32_t KERNEL(corner_drop)(const mesher *work, uint32_t sort_trait, karst_pos corner) {
    int sort = __builtin_ctz(sort_trait / TRAIT_SORT);
    if (work->fluid.full_corners[sort][corner.y + 1][corner.z] >> corner.x & 1)
        return 0;
    int32_t drop = DEEPEST_DROP;
    for (int i = 0; i < 4; i++) {
        const block_info *info =
            info_at(work->around, (karst_pos){corner.x - i % 2, corner.y, corner.z - i / 2});
        if (block_traits(work->around->blocks, info) & sort_trait)
            drop =
                min_i32(drop, KARST_FLUID_DROP * (1 + info->def.fluid_level % KARST_FLUID_FALLING));
    }
    return (uint32_t)drop;
}

/* `drops` is indexed by dz * 2 + dx. */
static uint16_t slope_shape(const uint32_t drops[4], karst_face face) {
    static const int TOP_CORNERS[KARST_FACE_COUNT][2] = {[KARST_FACE_WEST] = {0, 2},
                                                         [KARST_FACE_EAST] = {1, 3},
                                                         [KARST_FACE_UP] = {2, 3},
                                                         [KARST_FACE_NORTH] = {0, 1},
                                                         [KARST_FACE_SOUTH] = {2, 3}};
    uint32_t shape = drops[TOP_CORNERS[face][0]] << 8 | drops[TOP_CORNERS[face][1]] << 12;
    return (uint16_t)(face == KARST_FACE_UP ? shape | drops[0] | drops[1] << 4 : shape);
}

static void add_slope(mesher *work, uint32_t cell, const block_info *info) {
    karst_pos pos = pos_of(cell);
    uint32_t drops[4];
    for (int i = 0; i < 4; i++)
        drops[i] =
            KERNEL(corner_drop)(work, block_traits(work->around->blocks, info) & TRAITS_FLUID,
                                (karst_pos){pos.x + i % 2, pos.y, pos.z + i / 2});
    for (karst_face face = 0; face < KARST_FACE_COUNT; face++) {
        karst_pos front = karst_pos_beside(pos, face);
        bool blocked = work->opaque.rows[halo_row(front.y, front.z)] >> (front.x + 1) & 1;
        if ((blocked && face != KARST_FACE_UP) ||
            work->covered[face].rows[cell / CHUNK_SIZE] >> pos.x & 1)
            continue;
        /* Lit as merged faces are, so that still and sloped fluid meet without a seam. */
        face_shade shade = blocked ? KERNEL(shade_from_within)(work, pos)
                                   : KERNEL(shade_face)(work, pos, face, false);
        karst_wide_quad wide = shaded_quad(pos, info->def.materials[face], face, shade);
        if (face != KARST_FACE_DOWN) {
            wide.quad.low |= 1U << LOW_LOWERED;
            wide.shape = slope_shape(drops, face);
        }
        work->wide_quads.items[work->wide_quads.count++] = wide;
    }
}

bool KERNEL(add_slopes)(mesher *work, karst_pass pass) {
    if (!work->has_fluid || !(work->traits & (uint32_t)TRAIT_IN_PASS << pass))
        return true;
    const chunk_mask *cells = &work->fluid.sloped;
    for (uint32_t cell = next_cell(cells, 0); cell < CHUNK_VOLUME;
         cell = next_cell(cells, cell + 1)) {
        const block_info *info =
            filling_of(work->around->blocks, info_at(work->around, pos_of(cell)));
        if (info->def.pass != pass)
            continue;
        if (!LIST_RESERVE(work->heap, work->wide_quads, KARST_FACE_COUNT))
            return false;
        add_slope(work, cell, info);
    }
    return true;
}
