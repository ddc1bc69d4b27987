/* Packs rectangles as quads, a vector of them at a time. */
#include "mesh/corners.h"

static inline u32v bits_at(const chunk_mask *mask, u32v cells) {
    return u32v_gather(mask->rows, cells >> CHUNK_SHIFT << 2) >> (cells & CHUNK_MASK) & 1;
}

static inline u32v low_words(const mesher *work, uint32_t i, bool may_be_lowered) {
    u32v cells = u32v_load(&work->found.cells[i]), entries = {0};
    for (uint32_t bit = work->cells->plane_count; bit-- > 0;)
        entries += entries + bits_at(&work->cells->planes[bit], cells);
    u32v low = cells | u32v_load(&work->found.widths[i]) << LOW_WIDTH |
               u32v_look_up(work->materials, work->cells->palette_count, entries);
    return may_be_lowered ? low | bits_at(&work->fluid.still, cells) << LOW_LOWERED : low;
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
static void sort_by_lamps(mesher *work, u32v low, u32v high, u32v first, karst_face face,
                          uint32_t count) {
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

static void look_up_materials(mesher *work, karst_face face) {
    for (uint32_t entry = 0; entry < work->cells->palette_count; entry++) {
        const block_info *info = block_info_of(work->around->blocks, work->cells->palette[entry]);
        work->materials[entry] =
            (uint32_t)filling_of(work->around->blocks, info)->def.materials[face] << LOW_MATERIAL;
    }
}

bool KERNEL(add_quads)(mesher *work, karst_face face) {
    uint32_t count = work->found.count;
    bool shaded = work->light;
    bool lamps = work->has_shutters || (shaded && work->shade.channels != 1 << KARST_CHANNEL_SKY);
    bool may_be_lowered = work->has_fluid && face != KARST_FACE_DOWN;
    if (!LIST_RESERVE(work->heap, work->quads, count + LANES_32) ||
        (lamps && !LIST_RESERVE(work->heap, work->wide_quads, count)))
        return false;
    look_up_materials(work, face);
    karst_quad *quads = &work->quads.items[work->quads.count];
    for (uint32_t i = 0; i < count; i += LANES_32) {
        u32v low = low_words(work, i, may_be_lowered);
        u32v high = u32v_load(&work->found.heights[i]) | (uint32_t)face << HIGH_FACE;
        if (!shaded) {
            u32v_store_pairs(quads + i, low, high | UNSHADED);
            continue;
        }
        u32v first = first_shading_cells(u32v_load(&work->found.cells[i]), face);
        high |= shade_by_sky(&work->shade, first, face);
        if (lamps)
            sort_by_lamps(work, low, high, first, face,
                          count - i < LANES_32 ? count - i : LANES_32);
        else
            u32v_store_pairs(quads + i, low, high);
    }
    if (!lamps)
        work->quads.count += count;
    return true;
}
