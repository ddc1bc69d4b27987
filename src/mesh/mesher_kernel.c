/* Runs the stages in the order of a mesh's groups. */
#include "mesh/ground.h"
#include "mesh/kernels.h"

static const chunk_mask *own_cells(mesher *work, uint32_t traits) {
    return KERNEL(select_cells)(work->around->blocks, work->cells, traits, ALL_LAYERS,
                                &work->selected);
}

static void find_covered(mesher *work, uint32_t around) {
    /* The chunk's own fluids, and those next to it that can hide its faces. */
    uint32_t sorts = (work->traits & TRAITS_FLUID) | (around & TRAITS_OPAQUE_FLUID);
    sorts |= work->has_shores ? around & TRAITS_FLUID : 0;
    work->has_covered =
        work->has_ground || sorts || (work->traits & TRAIT_CLEAR_CUBE) || (around & TRAIT_COVERS);
    if (work->has_covered)
        memset(work->covered, 0, sizeof work->covered);
    if (around & TRAIT_COVERS) {
        KERNEL(select_halo)(work, TRAIT_COVERS, &work->covering);
        cover_by_models(work, &work->covering, false);
    }
    if (sorts)
        KERNEL(shape_fluids)(work, sorts);
    if (work->has_fluid && (work->traits & TRAIT_COVERS))
        cover_by_models(work, &work->covering, true);
    if (work->traits & TRAIT_CLEAR_CUBE)
        cover_like_cubes(work, own_cells(work, TRAIT_CLEAR_CUBE));
    if (work->has_ground)
        cover_near_ground(work);
}

static void find_ground(mesher *work) {
    ground_work *ground = work->ground;
    KERNEL(need_opaque_halo)(work, ALL_LAYERS);
    KERNEL(select_halo)(work, TRAIT_GROUND, &ground->twins);
    if (work->has_shores || work->has_fluid)
        KERNEL(select_halo)(work, TRAITS_FLUID, &ground->fluid);
    if (work->has_shores)
        KERNEL(select_halo)(work, TRAIT_AWASH, &ground->awash);
    if (work->light &&
        (work->has_shores || (work->traits & ~(uint32_t)(TRAIT_GROUND | TRAIT_PLANT))))
        KERNEL(spill_light)(work);
}

static bool begin(mesher *work) {
    work->quads.count = work->wide_quads.count = 0;
    work->opaque_layers = work->change_layers = 0;
    work->traits = palette_traits(work->around->blocks, work->cells);
    uint32_t around = traits_around(work->around);
    work->has_fluid = work->traits & TRAITS_FLUID;
    work->has_shutters = work->light && (around & TRAIT_SHUTTER);
    work->has_ground = around & TRAIT_GROUND;
    work->has_shores = (work->traits & TRAIT_GROUND) && (around & (TRAITS_FLUID | TRAIT_AWASH));
    if (work->has_ground && !ground_prepare(work))
        return false;
    if (work->has_ground)
        find_ground(work);
    find_covered(work, around);
    if (work->light)
        KERNEL(begin_shading)(work);
    return true;
}

/* The cells of a pass whose faces can merge. */
static const chunk_mask *mergeable_cells(mesher *work, karst_pass pass) {
    const chunk_mask *cubes =
        pass == KARST_PASS_OPAQUE && (work->traits & TRAIT_CUBE) ? work->cells->opaque : &MASK_NONE;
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
    if (!begin(work))
        return false;
    for (karst_pass pass = 0; pass < KARST_PASS_COUNT; pass++) {
        const chunk_mask *cells = mergeable_cells(work, pass);
        for (karst_face face = 0; face < KARST_FACE_COUNT; face++) {
            if (!add_faces(work, cells, face))
                return false;
            end_group(work, mesh, pass, face);
        }
        if (!KERNEL(add_slopes)(work, pass) || !KERNEL(add_shores)(work, pass) ||
            !KERNEL(add_models)(work, (uint32_t)TRAIT_MODEL << pass))
            return false;
        end_group(work, mesh, pass, KARST_FACING_ANY);
        if (pass == KARST_PASS_CUTOUT && !KERNEL(add_models)(work, TRAIT_PLANT))
            return false;
        end_group(work, mesh, pass, KARST_FACING_PLANTS);
    }
    if (work->has_ground && work->light)
        KERNEL(need_shading)(work, ALL_LAYERS);
    return !work->has_ground || ground_mesh(work);
}

const mesher_kernel KERNEL(mesher_kernel) = {mesh_chunk, KERNEL(find_pockets), KERNEL(select_halo),
                                             KERNEL(shade_ground)};
