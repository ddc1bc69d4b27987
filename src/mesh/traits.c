/* What kinds of block mean to the mesher. */
#include "mesh/stages.h"

static uint32_t model_traits(const block_info *info) {
    const karst_block_def *def = &info->def;
    bool plant = def->passable && def->pass == KARST_PASS_CUTOUT &&
                 def->model[0].face == KARST_TWO_SIDED &&
                 !(def->glow[0] | def->glow[1] | def->glow[2]);
    return (plant ? TRAIT_PLANT : (uint32_t)TRAIT_MODEL << def->pass) |
           (def->pass == KARST_PASS_OPAQUE && info->covered_sides ? TRAIT_COVERS : 0) |
           (def->dims[KARST_CHANNEL_SKY] == KARST_LIGHT_MAX ? TRAIT_SHUTTER : 0);
}

static uint32_t filling_traits(const block_info *info) {
    const karst_block_def *def = &info->def;
    if (info->kind == KARST_AIR)
        return 0;
    uint32_t traits = (uint32_t)TRAIT_IN_PASS << def->pass;
    if (def->fluid == KARST_FLUID_NONE)
        return traits | TRAIT_CLEAR_CUBE;
    uint32_t sort = (def->fluid == KARST_FLUID_LAVA ? 2U : 0U) + (def->pass == KARST_PASS_OPAQUE);
    bool flowing = def->fluid_level % KARST_FLUID_FALLING != 0;
    return traits | (uint32_t)TRAIT_SORT << sort | (flowing ? TRAIT_FLOWING : 0);
}

uint32_t block_traits(const karst_blocks *blocks, const block_info *info) {
    if (info->opaque)
        return !info->smooth ? TRAIT_CUBE : info->awash ? TRAIT_GROUND | TRAIT_AWASH : TRAIT_GROUND;
    return filling_traits(filling_of(blocks, info)) | (info->def.model ? model_traits(info) : 0);
}

uint32_t palette_traits(const karst_blocks *blocks, const chunk *cells) {
    uint32_t traits = 0;
    for (uint32_t entry = 0; entry < cells->palette_count; entry++)
        traits |= block_traits(blocks, block_info_of(blocks, cells->palette[entry]));
    return traits;
}

/* Only models and ground matter from beyond the chunk's edges and corners. A layer counts as ground
 * with no twin too, since cubes can be inside it. */
uint32_t traits_around(const neighbourhood *around) {
    bool corners = around->blocks->model_count > 1 || blocks_have_twins(around->blocks);
    uint32_t traits = 0;
    for (int at = 0; at < 27; at++) {
        int dx = at % 3 - 1, dy = at / 9 - 1, dz = at / 3 % 3 - 1;
        if (!corners && dx * dx + dy * dy + dz * dz > 1)
            continue;
        const chunk *cells = neighbour_chunk(around, dx, dy, dz);
        traits |= palette_traits(around->blocks, cells) | (cells->layer ? TRAIT_GROUND : 0);
    }
    return traits;
}
