/* Carries the surface of a fluid on into the twins around it, until smooth ground rises through. */
#include "common/faces.h"
#include "mesh/ground.h"
#include "mesh/kernels.h"

/* A twin's centre is inside, so this many sixteenths down is under the surface. */
enum { BURIED_DROP = 9 };

static bool has(const halo *cells, karst_pos pos) {
    return cells->rows[halo_row(pos.y, pos.z)] >> (pos.x + 1) & 1;
}

/* The cells of a row that have a surface of fluid. */
static uint64_t wet_cells(const ground_work *ground, int row) {
    return (ground->fluid.rows[row] | ground->awash.rows[row]) & ~ground->fluid.rows[row + SPAN];
}

static const block_info *fluid_beside(const mesher *work, karst_pos pos) {
    const karst_blocks *blocks = work->around->blocks;
    for (int i = 0; i < 9; i++) {
        karst_pos beside = {pos.x + i % 3 - 1, pos.y, pos.z + i / 3 - 1};
        if (has(&work->ground->fluid, beside))
            return filling_of(blocks, info_at(work->around, beside));
    }
    return block_info_of(blocks, blocks->sources[KARST_FLUID_WATER]);
}

/* Whether any of the four cells at the north-west corner of one is among these. */
static bool touches(const halo *cells, karst_pos corner) {
    const uint64_t *row = &cells->rows[halo_row(corner.y, corner.z)];
    return (row[-1] | row[0]) >> corner.x & 3;
}

/* Whether the ground at a corner stands higher than still fluid does. */
static bool is_banked(const neighbourhood *around, karst_pos corner) {
    const float height = 0.5F - KARST_FLUID_DROP / 16.0F; /* above the centres */
    float density = 0;
    for (int i = 0; i < 8; i++) {
        karst_pos cell = {corner.x - i % 2, corner.y + i / 4, corner.z - i / 2 % 2};
        density += ground_density(around, cell) * (i / 4 ? height : 1 - height);
    }
    return density < 0;
}

/* As in a wide quad. Corners that no fluid touches dip into the ground, if they are not in it. */
static uint16_t shore_shape(const mesher *work, karst_pos pos, uint32_t sort_trait) {
    uint32_t shape = 0, deepest = 0, dry = 0;
    for (int i = 0; i < 4; i++) {
        karst_pos corner = {pos.x + i % 2, pos.y, pos.z + i / 2};
        uint32_t drop = KARST_FLUID_DROP;
        if (touches(&work->ground->fluid, corner))
            drop = KERNEL(corner_drop)(work, sort_trait, corner);
        else if (!touches(&work->ground->awash, corner))
            dry |= 1U << i;
        if (dry >> i & 1)
            continue;
        shape |= drop << 4 * i;
        deepest = drop > deepest ? drop : deepest;
    }
    for (int i = 0; deepest && i < 4; i++) {
        karst_pos corner = {pos.x + i % 2, pos.y, pos.z + i / 2};
        if (dry >> i & 1)
            shape |=
                (deepest > BURIED_DROP || is_banked(work->around, corner) ? deepest : BURIED_DROP)
                << 4 * i;
    }
    return (uint16_t)shape;
}

/* A cube in front has no light to give, but the twin has been lent some. */
static face_shade shade_of_twin(mesher *work, karst_pos pos, karst_face face) {
    const block_info *front = info_at(work->around, karst_pos_beside(pos, face));
    return front->opaque && !front->smooth ? KERNEL(shade_from_within)(work, pos)
                                           : KERNEL(shade_face)(work, pos, face, false);
}

static bool add_shore(mesher *work, karst_pos pos, karst_pass pass) {
    const block_info *fluid = fluid_beside(work, pos);
    uint32_t sort_trait = block_traits(work->around->blocks, fluid) & TRAITS_FLUID;
    uint16_t shape = sort_trait && fluid->def.pass == pass ? shore_shape(work, pos, sort_trait) : 0;
    if (!shape)
        return true;
    karst_wide_quad wide = shaded_quad(pos, fluid->def.materials[KARST_FACE_UP], KARST_FACE_UP,
                                       shade_of_twin(work, pos, KARST_FACE_UP));
    wide.quad.low |= 1U << LOW_LOWERED;
    wide.shape = shape;
    return LIST_PUSH(work->heap, work->wide_quads, wide);
}

/* The ground may lie below the floor of the fluid's cell, so its open sides go on down. */
static bool add_hem(mesher *work, karst_pos twin, karst_pass pass) {
    karst_pos over = karst_pos_beside(twin, KARST_FACE_UP);
    const block_info *fluid = filling_of(work->around->blocks, info_at(work->around, over));
    for (size_t i = 0; fluid->def.pass == pass && i < LENGTH(LEVEL_FACES); i++) {
        karst_face side = LEVEL_FACES[i];
        karst_pos beside = karst_pos_beside(over, side);
        if (has(&work->ground->fluid, beside) ||
            has(&work->ground->fluid, karst_pos_beside(twin, side)) ||
            info_at(work->around, beside)->opaque)
            continue;
        karst_wide_quad wide =
            shaded_quad(twin, fluid->def.materials[side], side, shade_of_twin(work, twin, side));
        if (!LIST_PUSH(work->heap, work->wide_quads, wide))
            return false;
    }
    return true;
}

/* The twins of a row that lie under the edge of a fluid. */
static uint32_t hemmed_cells(const ground_work *ground, int row) {
    const uint64_t *over = &ground->fluid.rows[row + SPAN];
    uint64_t inner = over[-1] & over[1] & *over << 1 & *over >> 1;
    return (uint32_t)((ground->twins.rows[row] & *over & ~inner) >> 1);
}

bool KERNEL(add_shores)(mesher *work, karst_pass pass) {
    const ground_work *ground = work->ground;
    for (int i = 0; work->has_shores && i < CHUNK_AREA; i++) {
        int y = i / CHUNK_SIZE, z = i % CHUNK_SIZE, row = halo_row(y, z);
        uint64_t wet =
            wet_cells(ground, row - 1) | wet_cells(ground, row) | wet_cells(ground, row + 1);
        uint64_t twins = ground->twins.rows[row] & ~ground->fluid.rows[row + SPAN];
        for (uint32_t left = (uint32_t)((wet | wet >> 1 | wet >> 2) & twins >> 1); left;
             left &= left - 1)
            if (!add_shore(work, (karst_pos){__builtin_ctz(left), y, z}, pass))
                return false;
        for (uint32_t left = hemmed_cells(ground, row); left; left &= left - 1)
            if (!add_hem(work, (karst_pos){__builtin_ctz(left), y, z}, pass))
                return false;
    }
    return true;
}
