/* The cells that are meshed one by one: models, and fluid whose surface is not flat. */
#include "mesh/corners.h"

enum { DEEPEST_DROP = 15, EVERY_CORNER = 0x1111 };

static karst_pos pos_of(uint32_t cell) {
    return (karst_pos){(int32_t)(cell % CHUNK_SIZE), (int32_t)(cell / CHUNK_AREA),
                       (int32_t)(cell / CHUNK_SIZE % CHUNK_SIZE)};
}

static const block_info *info_at(const neighbourhood *around, karst_pos pos) {
    const chunk *cells =
        neighbour_chunk(around, pos.x >> CHUNK_SHIFT, pos.y >> CHUNK_SHIFT, pos.z >> CHUNK_SHIFT);
    return block_info_of(around->blocks, chunk_get(cells, cell_index(pos)));
}

static karst_wide_quad unshaded_quad(uint32_t cell, const block_info *info, karst_face face) {
    return (karst_wide_quad){.quad = {cell | (uint32_t)info->def.materials[face] << LOW_MATERIAL,
                                      (uint32_t)face << HIGH_FACE | UNSHADED}};
}

static void light_from_within(const mesher *work, uint32_t cell, karst_wide_quad *wide) {
    if (!work->light)
        return;
    karst_pos pos = pos_of(cell);
    karst_light light = karst_light_field_at(work->light, pos.x, pos.y, pos.z);
    wide->quad.high &= ~(UINT32_MAX << HIGH_SKY);
    wide->quad.high |= (uint32_t)light.levels[KARST_CHANNEL_SKY] * EVERY_CORNER << HIGH_SKY;
    for (int colour = 0; colour < 3; colour++)
        wide->lamp[colour] = (uint16_t)(light.levels[KARST_CHANNEL_RED + colour] * EVERY_CORNER);
}

/* As merged faces are lit, so that still and sloped fluid meet without a seam. */
static void light_from_front(mesher *work, uint32_t cell, karst_face face, karst_wide_quad *wide) {
    if (!work->light)
        return;
    int y = pos_of(cell).y;
    KERNEL(need_shading)(work, (layers){y, y + 1});
    u32v first = first_shading_cells(u32v_all(cell), face);
    wide->quad.high = (wide->quad.high & ~UNSHADED) | shade_by_sky(&work->shade, first, face)[0];
    for (int colour = 0; colour < 3; colour++)
        wide->lamp[colour] = (uint16_t)shade_by_lamps(&work->shade, colour, first, face)[0];
}

/* How many sixteenths a fluid's surface lies down at the north-west corner of a cell. */
static uint32_t corner_drop(const mesher *work, uint32_t sort_trait, karst_pos corner) {
    int sort = __builtin_ctz(sort_trait / TRAIT_SORT);
    if (work->fluid.full_corners[sort][corner.y + 1][corner.z] >> corner.x & 1)
        return 0;
    int32_t drop = DEEPEST_DROP;
    for (int i = 0; i < 4; i++) {
        const block_info *info =
            info_at(work->around, (karst_pos){corner.x - i % 2, corner.y, corner.z - i / 2});
        if (block_traits(info) & sort_trait)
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
        drops[i] = corner_drop(work, block_traits(info) & TRAITS_FLUID,
                               (karst_pos){pos.x + i % 2, pos.y, pos.z + i / 2});
    for (karst_face face = 0; face < KARST_FACE_COUNT; face++) {
        karst_pos front = karst_pos_beside(pos, face);
        bool blocked = work->opaque.rows[halo_row(front.y, front.z)] >> (front.x + 1) & 1;
        if ((blocked && face != KARST_FACE_UP) ||
            work->covered[face].rows[cell / CHUNK_SIZE] >> pos.x & 1)
            continue;
        karst_wide_quad wide = unshaded_quad(cell, info, face);
        if (face != KARST_FACE_DOWN) {
            wide.quad.low |= 1U << LOW_LOWERED;
            wide.shape = slope_shape(drops, face);
        }
        if (blocked)
            light_from_within(work, cell, &wide);
        else
            light_from_front(work, cell, face, &wide);
        work->wide_quads.items[work->wide_quads.count++] = wide;
    }
}

static void add_model(mesher *work, uint32_t cell, const block_info *info) {
    for (size_t i = 0; i < info->def.model_quad_count; i++) {
        karst_wide_quad wide = unshaded_quad(cell, info, info->def.model[i].face);
        wide.shape = (uint16_t)(info->first_model_quad + i);
        light_from_within(work, cell, &wide);
        work->wide_quads.items[work->wide_quads.count++] = wide;
    }
}

static bool add_cells(mesher *work, const chunk_mask *cells, karst_pass pass) {
    for (uint32_t first = 0; first < CHUNK_AREA; first += LANES_32) {
        for (uint32_t rows = u32v_nonzeros(u32v_load(&cells->rows[first])); rows;
             rows &= rows - 1) {
            uint32_t row = first + (uint32_t)__builtin_ctz(rows);
            for (uint32_t left = cells->rows[row]; left; left &= left - 1) {
                uint32_t cell = row * CHUNK_SIZE + (uint32_t)__builtin_ctz(left);
                const block_info *info = info_at(work->around, pos_of(cell));
                if (info->def.pass != pass)
                    continue;
                if (!LIST_RESERVE(work->wide_quads, info->def.model_quad_count + KARST_FACE_COUNT))
                    return false;
                (info->def.model ? add_model : add_slope)(work, cell, info);
            }
        }
    }
    return true;
}

bool KERNEL(add_shapes)(mesher *work, karst_pass pass) {
    if (work->has_fluid && !add_cells(work, &work->fluid.sloped, pass))
        return false;
    return !(work->traits & TRAIT_MODEL) ||
           add_cells(work,
                     KERNEL(select_cells)(work->around->blocks, work->cells, TRAIT_MODEL,
                                          ALL_LAYERS, &work->selected),
                     pass);
}
