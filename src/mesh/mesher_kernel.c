/* Runs the stages in the order of a mesh's groups. */
#include "mesh/kernels.h"

/* The chunk's own fluids, and those next to it that can hide its faces. */
static uint32_t fluid_sorts(const mesher *work) {
    uint32_t beyond = 0;
    for (karst_face face = 0; face < KARST_FACE_COUNT; face++)
        beyond |= palette_traits(work->around->blocks, chunk_beyond(work->around, face));
    return (work->traits & TRAITS_FLUID) | (beyond & TRAITS_OPAQUE_FLUID);
}

static const chunk_mask *own_cells(mesher *work, uint32_t traits) {
    return KERNEL(select_cells)(work->around->blocks, work->cells, traits, ALL_LAYERS,
                                &work->selected);
}

static void begin(mesher *work) {
    work->quads.count = work->wide_quads.count = 0;
    work->opaque_layers = work->change_layers = 0;
    work->traits = palette_traits(work->around->blocks, work->cells);
    uint32_t sorts = fluid_sorts(work);
    work->has_fluid = work->traits & TRAITS_FLUID;
    work->has_covered = sorts || (work->traits & TRAIT_BLENDED_CUBE);
    if (work->has_covered)
        memset(work->covered, 0, sizeof work->covered);
    if (sorts)
        KERNEL(shape_fluids)(work, sorts);
    if (work->traits & TRAIT_BLENDED_CUBE)
        cover_like_cubes(work, own_cells(work, TRAIT_BLENDED_CUBE));
    if (work->light)
        KERNEL(begin_shading)(work);
}

/* The cells of a pass whose faces can merge. */
static const chunk_mask *mergeable_cells(mesher *work, karst_pass pass) {
    const chunk_mask *cubes = pass == KARST_PASS_OPAQUE ? work->cells->opaque : &MASK_NONE;
    uint32_t trait = (uint32_t)TRAIT_IN_PASS << pass;
    if (!(work->traits & trait))
        return cubes;
    const chunk_mask *others = own_cells(work, trait);
    const chunk_mask *sloped = work->has_fluid ? &work->fluid.sloped : &MASK_NONE;
    for (int row = 0; row < CHUNK_AREA; row += LANES_32)
        u32v_store(&work->selected.rows[row],
                   u32v_load(&cubes->rows[row]) |
                       (u32v_load(&others->rows[row]) & ~u32v_load(&sloped->rows[row])));
    return &work->selected;
}

static bool add_faces(mesher *work, const chunk_mask *cells, karst_face face) {
    if (cells == &MASK_NONE || !KERNEL(find_faces)(work, cells, face))
        return true;
    if (work->light)
        KERNEL(break_at_shading)(work);
    KERNEL(merge_faces)(&work->merge, &work->faces, &work->found);
    return KERNEL(add_quads)(work, face);
}

static void end_group(const mesher *work, karst_mesh *mesh, karst_pass pass, uint32_t facing) {
    uint32_t next = pass * KARST_FACING_COUNT + facing + 1;
    mesh->starts[next] = (uint32_t)work->quads.count;
    mesh->wide_starts[next] = (uint32_t)work->wide_quads.count;
}

static bool mesh_chunk(mesher *work, karst_mesh *mesh) {
    begin(work);
    for (karst_pass pass = 0; pass < KARST_PASS_COUNT; pass++) {
        const chunk_mask *cells = mergeable_cells(work, pass);
        for (karst_face face = 0; face < KARST_FACE_COUNT; face++) {
            if (!add_faces(work, cells, face))
                return false;
            end_group(work, mesh, pass, face);
        }
        if (!KERNEL(add_shapes)(work, pass))
            return false;
        end_group(work, mesh, pass, KARST_FACING_ANY);
    }
    return true;
}

const mesher_kernel KERNEL(mesher_kernel) = {mesh_chunk, KERNEL(find_pockets)};
