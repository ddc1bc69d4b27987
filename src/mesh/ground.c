#include "mesh/ground.h"

#include "base/memory.h"
#include "voxel/lift.h"

bool ground_prepare(mesher *work) {
    if (!work->ground)
        work->ground = heap_zeroed(work->heap, 1, sizeof *work->ground);
    if (work->ground && !work->ground->smoother) {
        work->ground->heap = work->heap;
        work->ground->smoother = karst_smoother_create(work->heap, work->simd, NULL);
    }
    return work->ground && work->ground->smoother;
}

void ground_destroy(ground_work *ground) {
    if (!ground)
        return;
    karst_smoother_destroy(ground->smoother);
    karst_free(ground->shaded.items);
    karst_free(ground->company.items);
    karst_free(ground->uses.items);
    karst_free(ground->order.items);
    karst_free(ground->vertices.items);
    karst_free(ground->quads.items);
    karst_free(ground);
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

static const chunk *find_chunk(void *work, karst_pos cell) {
    return chunk_at(((const mesher *)work)->around, cell);
}

int ground_model_lift(mesher *work, karst_pos pos, const block_info *info) {
    return ground_lift(&(cell_source){work->around->blocks, find_chunk, work}, pos, info);
}
