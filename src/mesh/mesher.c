#include "base/memory.h"
#include "mesh/ground.h"

#include <string.h>

mesher *mesher_create(const karst_allocator *heap, karst_simd simd) {
    mesher *work = heap_aligned(heap, sizeof *work);
    if (!work)
        return NULL;
    memset(work, 0, sizeof *work);
    work->heap = heap;
    work->simd = simd;
    work->kernel = KERNEL_SELECT(mesher_kernel, simd);
    return work;
}

void mesher_destroy(mesher *work) {
    if (!work)
        return;
    ground_destroy(work->ground);
    karst_free(work->quads.items);
    karst_free(work->wide_quads.items);
    karst_free(work);
}

/* The cells that are set in every one of some rows. */
static inline uint32_t common_cells(const chunk_mask *mask, int first, int step, int count) {
    if (mask == &MASK_ALL || mask == &MASK_NONE)
        return mask->rows[0];
    uint32_t common = UINT32_MAX;
    for (int i = 0; i < count; i++)
        common &= mask->rows[first + i * step];
    return common;
}

static bool fills_side(const chunk_mask *mask, karst_face side) {
    int last = (int)side % 2 * CHUNK_MASK;
    if (axis_of(side) == AXIS_X)
        return common_cells(mask, 0, 1, CHUNK_AREA) >> last & 1;
    if (axis_of(side) == AXIS_Y)
        return common_cells(mask, last * CHUNK_SIZE, 1, CHUNK_SIZE) == UINT32_MAX;
    return common_cells(mask, last, CHUNK_SIZE, CHUNK_SIZE) == UINT32_MAX;
}

static bool is_solid(const chunk_mask *opaque) {
    for (int y = CHUNK_MASK; y >= 0; y--)
        if (common_cells(opaque, y * CHUNK_SIZE, 1, CHUNK_SIZE) != UINT32_MAX)
            return false;
    return true;
}

static bool is_all(const chunk *cells, karst_block block) {
    return cells->plane_count == 0 && cells->palette[0] == block;
}

bool mesher_may_have_faces(const neighbourhood *around) {
    const chunk *cells = neighbour_chunk(around, 0, 0, 0);
    uint32_t nearby = blocks_have_twins(around->blocks) ? traits_around(around) : 0;
    if (nearby & TRAIT_GROUND)
        return (palette_traits(around->blocks, cells) & ~(uint32_t)TRAIT_GROUND) ||
               (nearby & (TRAITS_FLUID | TRAIT_AWASH)) || sector_may_have_surface(around);
    if (chunk_is_air(cells))
        return false;
    karst_block first = cells->palette[0];
    const karst_block_def *def = &block_info_of(around->blocks, first)->def;
    /* Fluid with more above it has no surface. */
    bool deep = is_all(cells, first) && def->fluid != KARST_FLUID_NONE && !def->model &&
                is_all(chunk_beyond(around, KARST_FACE_UP), first);
    if (!deep && !is_solid(cells->opaque))
        return true;
    for (karst_face face = 0; face < KARST_FACE_COUNT; face++) {
        const chunk *beyond = chunk_beyond(around, face);
        if (!(deep && is_all(beyond, first)) && !fills_side(beyond->opaque, face ^ 1))
            return true;
    }
    return false;
}

/* Copies the items to `*end`, moves that past them, and returns the copy. */
static void *append(char **end, const void *items, size_t bytes) {
    char *copy = *end;
    if (bytes)
        memcpy(copy, items, bytes);
    *end += bytes;
    return copy;
}

static karst_ground_mesh found_ground(const mesher *work) {
    ground_work *ground = work->ground;
    if (!work->has_ground)
        return (karst_ground_mesh){0};
    return (karst_ground_mesh){
        (uint32_t)ground->vertices.count, (uint32_t)ground->quads.count, ground->patch_count,
        ground->vertices.items,           ground->quads.items,           ground->patches};
}

karst_mesh *mesher_run(mesher *work, const neighbourhood *around, const karst_light_field *light) {
    work->around = around;
    work->cells = neighbour_chunk(around, 0, 0, 0);
    work->light = light;
    karst_mesh groups = {0};
    if (!work->kernel->mesh(work, &groups))
        return NULL;
    karst_ground_mesh ground = groups.ground = found_ground(work);
    size_t bytes = work->quads.count * sizeof(karst_quad);
    size_t wide_bytes = work->wide_quads.count * sizeof(karst_wide_quad);
    size_t vertex_bytes = ground.vertex_count * sizeof *ground.vertices;
    size_t pair_bytes = ground.quad_count * sizeof *ground.quads;
    size_t patch_bytes = ground.patch_count * sizeof *ground.patches;
    karst_mesh *mesh = heap_allocate(work->heap, sizeof *mesh + bytes + wide_bytes + vertex_bytes +
                                                     pair_bytes + patch_bytes);
    if (!mesh)
        return NULL;
    *mesh = groups;
    char *end = (char *)(mesh + 1);
    mesh->quads = append(&end, work->quads.items, bytes);
    mesh->wide_quads = append(&end, work->wide_quads.items, wide_bytes);
    mesh->ground.vertices = append(&end, ground.vertices, vertex_bytes);
    mesh->ground.quads = append(&end, ground.quads, pair_bytes);
    mesh->ground.patches = append(&end, ground.patches, patch_bytes);
    return mesh;
}

const chunk_mask *mesher_hiding_cells(mesher *work, const neighbourhood *around) {
    const chunk *cells = neighbour_chunk(around, 0, 0, 0);
    if (!(palette_traits(around->blocks, cells) & TRAIT_GROUND))
        return cells->opaque;
    work->around = around;
    work->kernel->select_halo(work, TRAIT_GROUND, &work->covering);
    return ground_hiding_cells(cells, &work->covering, &work->selected);
}

void mesher_find_pockets(mesher *work, const chunk_mask *hiding, karst_mesh *mesh) {
    work->kernel->find_pockets(work, hiding, mesh);
}
