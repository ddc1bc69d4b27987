#include "mesh/ground.h"

#include <math.h>
#include <stdlib.h>

enum { STALK_LIMIT = 8, LIFT_LIMIT = 15 };

bool ground_prepare(mesher *work) {
    if (!work->ground)
        work->ground = calloc(1, sizeof *work->ground);
    if (work->ground && !work->ground->smoother)
        work->ground->smoother = karst_smoother_create(work->simd, NULL);
    return work->ground && work->ground->smoother;
}

void ground_destroy(ground_work *ground) {
    if (!ground)
        return;
    karst_smoother_destroy(ground->smoother);
    free(ground->shaded.items);
    free(ground->company.items);
    free(ground->uses.items);
    free(ground->order.items);
    free(ground->vertices.items);
    free(ground->quads.items);
    free(ground);
}

bool ground_mesh(mesher *work) {
    ground_work *ground = work->ground;
    ground->vertices.count = ground->quads.count = ground->patch_count = 0;
    if (!sector_may_have_surface(work->around))
        return true;
    sector_gather(work->around, &ground->densities);
    karst_smooth_mesh surface = karst_smoother_mesh(
        ground->smoother, (karst_sector){&ground->densities.at[0][0][0], .bordered = true});
    if (!surface.triangle_count)
        return true;
    return ground_shade_vertices(work, &surface) && ground_make_patches(ground, &surface);
}

/* The surface may cut through any twin that touches a cell of another sort. */
const chunk_mask *ground_hiding_cells(const chunk *cells, const halo *twins, chunk_mask *room) {
    for (int y = 0; y < CHUNK_SIZE; y++) {
        for (int z = 0; z < CHUNK_SIZE; z++) {
            const uint64_t *at = &twins->rows[halo_row(y, z)];
            uint64_t deep = UINT64_MAX;
            for (int layer = -SPAN; layer <= SPAN; layer += SPAN)
                deep &= at[layer - 1] & at[layer] & at[layer + 1];
            uint64_t cut = *at >> 1 & ~(deep & deep >> 1 & deep >> 2);
            room->rows[y * CHUNK_SIZE + z] =
                cells->opaque->rows[y * CHUNK_SIZE + z] & ~(uint32_t)cut;
        }
    }
    return room;
}

float ground_density(const neighbourhood *around, karst_pos cell) {
    return gap_density(chunk_gap(around->blocks, chunk_at(around, cell), cell_index(cell)));
}

static float density_beside(const neighbourhood *around, karst_pos cell, karst_face side) {
    return ground_density(around, karst_pos_beside(cell, side));
}

int ground_lift(const neighbourhood *around, karst_pos pos, const block_info *info) {
    const karst_block_def *def = &info->def;
    if (!def->passable || def->pass == KARST_PASS_BLENDED || !def->needs_support ||
        def->support != KARST_FACE_DOWN)
        return 0;
    const block_info *below = info_at(around, karst_pos_beside(pos, KARST_FACE_DOWN));
    for (int i = 0; i < STALK_LIMIT && below->kind == info->kind; i++) {
        pos.y--;
        below = info_at(around, karst_pos_beside(pos, KARST_FACE_DOWN));
    }
    if (!below->smooth)
        return 0;
    float own = ground_density(around, pos);
    float rise = own - density_beside(around, pos, KARST_FACE_DOWN);
    float east =
        density_beside(around, pos, KARST_FACE_EAST) - density_beside(around, pos, KARST_FACE_WEST);
    float south = density_beside(around, pos, KARST_FACE_SOUTH) -
                  density_beside(around, pos, KARST_FACE_NORTH);
    /* On a slope it sinks further, so that its downhill side does not float. */
    float slope = fminf(sqrtf(east * east + south * south) / (2 * rise), 1);
    return max_i32((int)floorf(16 * (0.5F - own / rise - 0.25F * slope)), -LIFT_LIMIT);
}
