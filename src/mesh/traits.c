/* What kinds of block mean to the mesher. */
#include "mesh/stages.h"

uint32_t block_traits(const block_info *info) {
    const karst_block_def *def = &info->def;
    if (info->opaque || info->kind == KARST_AIR)
        return 0;
    if (def->model)
        return TRAIT_MODEL;
    uint32_t traits = (uint32_t)TRAIT_IN_PASS << def->pass;
    if (def->fluid == KARST_FLUID_NONE)
        return def->pass == KARST_PASS_BLENDED ? traits | TRAIT_BLENDED_CUBE : traits;
    uint32_t sort = (def->fluid == KARST_FLUID_LAVA ? 2U : 0U) + (def->pass == KARST_PASS_OPAQUE);
    bool flowing = def->fluid_level % KARST_FLUID_FALLING != 0;
    return traits | (uint32_t)TRAIT_SORT << sort | (flowing ? TRAIT_FLOWING : 0);
}

uint32_t palette_traits(const karst_blocks *blocks, const chunk *cells) {
    uint32_t traits = 0;
    for (uint32_t entry = 0; entry < cells->palette_count; entry++)
        traits |= block_traits(block_info_of(blocks, cells->palette[entry]));
    return traits;
}
