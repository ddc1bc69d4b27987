/* Packs rectangles as quads, a vector of them at a time. */
#include "mesh/corners.h"

/* The bit of each of a vector of cells. */
static inline u32v bits_at(const chunk_mask *mask, const uint32_t *cells) {
    return u32v_rows_of(mask->rows, cells) >> (u32v_load(cells) & CHUNK_MASK) & 1;
}

/* What packing reads, copied so that writing a quad cannot seem to change it. */
typedef struct packing {
    const rectangles *found;
    size_t large_count;
    const uint32_t *materials;
    uint32_t material_count;
    const chunk_mask *planes, *lowered;
    uint32_t plane_count; /* 0 if all the faces have one material */
} packing;

static inline u32v sizes_at(packing from, const uint32_t *sizes, size_t i) {
    return u32v_load(sizes + (i < from.large_count ? i : from.large_count));
}

SPECIALISED u32v low_words(packing from, size_t i) {
    const uint32_t *cells = &from.found->cells[i];
    u32v materials = u32v_all(from.materials[0]);
    if (from.plane_count > 0) {
        u32v entries = {0};
        for (uint32_t bit = from.plane_count; bit-- > 0;)
            entries += entries + bits_at(&from.planes[bit], cells);
        materials = u32v_look_up(from.materials, from.material_count, entries);
    }
    u32v low = u32v_load(cells) | sizes_at(from, from.found->widths, i) << LOW_WIDTH | materials;
    return from.lowered ? low | bits_at(from.lowered, cells) << LOW_LOWERED : low;
}

static inline u32v high_words(packing from, size_t i, karst_face face) {
    return sizes_at(from, from.found->heights, i) | (uint32_t)face << HIGH_FACE;
}

/* A face that shows through a shutter's cell is always a quad of its own. */
static void shade_behind_shutters(mesher *work, u32v low, u32v *high, u32v lamps[3],
                                  karst_face face, uint32_t count) {
    for (uint32_t lane = 0; lane < count; lane++) {
        karst_pos front = karst_pos_beside(pos_of(low[lane] % CHUNK_VOLUME), face);
        if (!stops_light(work, front))
            continue;
        face_shade shade = KERNEL(shade_from_within)(work, front);
        (*high)[lane] = shaded_quad(front, 0, face, shade).quad.high;
        for (int colour = 0; colour < 3; colour++)
            lamps[colour][lane] = shade.light[KARST_CHANNEL_RED + colour];
    }
}

/* Only the quads that lamp light reaches become wide. */
static void sort_by_lamps(mesher *work, u32v low, u32v high, karst_face face, uint32_t count) {
    uint32_t first[LANES_32];
    u32v_store(first, first_shading_cells(low % CHUNK_VOLUME, face));
    u32v lamps[3];
    for (int colour = 0; colour < 3; colour++)
        lamps[colour] = shade_by_lamps(&work->shade, colour, first, face);
    if (work->has_shutters)
        shade_behind_shutters(work, low, &high, lamps, face, count);
    uint32_t drops = KARST_FLUID_DROP * (face == KARST_FACE_UP ? 0x1111U : 0x1100U);
    u32v shapes = -(low >> LOW_LOWERED) & drops;
    karst_quad *narrow = &work->quads.items[work->quads.count];
    karst_wide_quad *wide = &work->wide_quads.items[work->wide_quads.count];
    uint32_t lit = u32v_nonzeros(lamps[0] | lamps[1] | lamps[2]);
    for (uint32_t lane = 0; lane < count; lane++, lit >>= 1) {
        *narrow = (karst_quad){low[lane], high[lane]};
        *wide = (karst_wide_quad){
            .quad = *narrow,
            .lamp = {(uint16_t)lamps[0][lane], (uint16_t)lamps[1][lane], (uint16_t)lamps[2][lane]},
            .shape = (uint16_t)shapes[lane]};
        narrow += ~lit & 1;
        wide += lit & 1;
    }
    work->quads.count = (size_t)(narrow - work->quads.items);
    work->wide_quads.count = (size_t)(wide - work->wide_quads.items);
}

/* Says whether they differ. Air has no faces, so it takes another's material. */
static bool look_up_materials(mesher *work, karst_face face) {
    const chunk *cells = work->cells;
    bool mixed = false;
    for (uint32_t entry = 0; entry < cells->palette_count; entry++) {
        karst_block block = cells->palette[cells->palette[entry] == KARST_AIR ? !entry : entry];
        const block_info *info = block_info_of(work->around->blocks, block);
        work->materials[entry] =
            (uint32_t)filling_of(work->around->blocks, info)->def.materials[face] << LOW_MATERIAL;
        mixed |= work->materials[entry] != work->materials[0];
    }
    return mixed;
}

static void pack_unshaded(packing from, karst_face face, karst_quad *quads) {
    for (size_t i = 0, count = from.found->count; i < count; i += LANES_32)
        u32v_store_pairs(quads + i, low_words(from, i), high_words(from, i, face) | UNSHADED);
}

/* `like` is any face on the same axis. */
SPECIALISED void shade_rectangles(mesher *work, karst_face like) {
    const rectangles *found = &work->found;
    uint32_t *shades = work->found.shades;
    for (size_t i = 0, count = found->count; i < count; i += LANES_32)
        u32v_store(shades + i, first_shading_cells(u32v_load(&found->cells[i]), work->faces.face));
    for (size_t i = 0, count = found->count; i < count; i += LANES_32)
        u32v_store(shades + i, shade_by_sky(&work->shade, shades + i, like));
}

static void find_shades(mesher *work, karst_face face) {
    if (axis_of(face) == AXIS_X)
        shade_rectangles(work, KARST_FACE_EAST);
    else if (axis_of(face) == AXIS_Y)
        shade_rectangles(work, KARST_FACE_UP);
    else
        shade_rectangles(work, KARST_FACE_SOUTH);
}

static void pack_shaded(packing from, karst_face face, karst_quad *quads) {
    for (size_t i = 0, count = from.found->count; i < count; i += LANES_32)
        u32v_store_pairs(quads + i, low_words(from, i),
                         high_words(from, i, face) | u32v_load(&from.found->shades[i]));
}

static void pack_with_lamps(mesher *work, packing from, karst_face face) {
    for (uint32_t i = 0, count = work->found.count; i < count; i += LANES_32)
        sort_by_lamps(work, low_words(from, i),
                      high_words(from, i, face) | u32v_load(&work->found.shades[i]), face,
                      count - i < LANES_32 ? count - i : LANES_32);
}

bool KERNEL(add_quads)(mesher *work, karst_face face) {
    uint32_t count = work->found.count;
    bool lamps =
        work->has_shutters || (work->light && work->shade.channels != 1 << KARST_CHANNEL_SKY);
    if (!LIST_RESERVE(work->heap, work->quads, count + LANES_32) ||
        (lamps && !LIST_RESERVE(work->heap, work->wide_quads, count)))
        return false;
    packing from = {.found = &work->found,
                    .large_count = work->found.large_count,
                    .materials = work->materials,
                    .material_count = work->cells->palette_count,
                    .planes = work->cells->planes,
                    .lowered =
                        work->has_fluid && face != KARST_FACE_DOWN ? &work->fluid.still : NULL,
                    .plane_count = look_up_materials(work, face) ? work->cells->plane_count : 0};
    karst_quad *quads = &work->quads.items[work->quads.count];
    if (work->light)
        find_shades(work, face);
    if (lamps)
        pack_with_lamps(work, from, face);
    else if (work->light)
        pack_shaded(from, face, quads);
    else
        pack_unshaded(from, face, quads);
    work->quads.count += lamps ? 0 : count;
    return true;
}
