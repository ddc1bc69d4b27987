#include "sim/states.h"

karst_face left_of(karst_face face) {
    static const karst_face LEFT[KARST_FACE_COUNT] = {[KARST_FACE_NORTH] = KARST_FACE_WEST,
                                                      [KARST_FACE_WEST] = KARST_FACE_SOUTH,
                                                      [KARST_FACE_SOUTH] = KARST_FACE_EAST,
                                                      [KARST_FACE_EAST] = KARST_FACE_NORTH};
    return LEFT[face];
}

karst_face facing_of(const karst_blocks *blocks, karst_block block) {
    for (int face = 0; face < KARST_FACE_COUNT; face++)
        if (block_state_is(blocks, block, "facing", FACE_NAMES[face]))
            return (karst_face)face;
    return KARST_FACE_NORTH;
}

void suggest(const karst_blocks *blocks, karst_block_choice *choice, const char *key,
             const char *value) {
    if (choice->unsaid & block_state_bit(blocks, choice->block, key))
        choice->block = block_with(blocks, choice->block, key, value);
}

partner partner_of(const karst_blocks *blocks, karst_block block) {
    karst_form form = form_of(blocks, block);
    partner other = {.block = KARST_AIR};
    if (form == KARST_FORM_BED) {
        karst_face facing = facing_of(blocks, block);
        other = block_state_is(blocks, block, "part", "foot")
                    ? (partner){.side = facing, "part", "head"}
                    : (partner){.side = opposite(facing), "part", "foot"};
    } else if (form == KARST_FORM_DOOR || form == KARST_FORM_TALL) {
        other = block_state_is(blocks, block, "half", "lower")
                    ? (partner){.side = KARST_FACE_UP, "half", "upper"}
                    : (partner){.side = KARST_FACE_DOWN, "half", "lower"};
    }
    karst_block changed = other.key ? block_with(blocks, block, other.key, other.value) : block;
    other.block = changed == block ? KARST_AIR : changed;
    return other;
}

bool is_partner(const karst_blocks *blocks, partner wanted, karst_block block) {
    return wanted.block != KARST_AIR &&
           karst_blocks_kind(blocks, block) == karst_blocks_kind(blocks, wanted.block) &&
           block_state_is(blocks, block, wanted.key, wanted.value);
}

karst_block remains_of(const karst_blocks *blocks, karst_block block) {
    const karst_block_def *def = karst_blocks_def(blocks, block);
    return def->model ? blocks->sources[def->fluid] : KARST_AIR;
}
