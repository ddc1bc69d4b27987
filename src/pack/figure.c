#include "pack/figure.h"

#include <stdio.h>
#include <string.h>

#define FACE(face, ...)                                                                            \
    { {__VA_ARGS__}, {{0, 1}, {1, 1}, {1, 0}, {0, 0}}, face, face }

static const karst_model_quad CUBE[KARST_FACE_COUNT] = {
    FACE(KARST_FACE_WEST, {0, 0, 0}, {0, 0, 1}, {0, 1, 1}, {0, 1, 0}),
    FACE(KARST_FACE_EAST, {1, 0, 1}, {1, 0, 0}, {1, 1, 0}, {1, 1, 1}),
    FACE(KARST_FACE_DOWN, {0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1}),
    FACE(KARST_FACE_UP, {0, 1, 1}, {1, 1, 1}, {1, 1, 0}, {0, 1, 0}),
    FACE(KARST_FACE_NORTH, {1, 0, 0}, {0, 0, 0}, {0, 1, 0}, {1, 1, 0}),
    FACE(KARST_FACE_SOUTH, {0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}),
};

const karst_model_quad *figure_quads(const karst_block_def *def, size_t *count) {
    *count = def->model ? def->model_quad_count : KARST_FACE_COUNT;
    return def->model ? def->model : CUBE;
}

/* The same kind of block with those states and otherwise its usual ones, if it has them. */
static const karst_block_def *in_states(const karst_blocks *blocks, const karst_block_def *def,
                                        const char *states) {
    char name[2 * KARST_BLOCK_NAME_LIMIT];
    snprintf(name, sizeof name, "%.*s[%s]", (int)strcspn(def->name, "["), def->name, states);
    karst_block block = KARST_AIR;
    karst_error ignored;
    return karst_blocks_parse(blocks, name, &block, &ignored) ? karst_blocks_def(blocks, block)
                                                              : def;
}

figure figure_of(const karst_blocks *blocks, karst_block block) {
    const karst_block_def *def = karst_blocks_def(blocks, block);
    figure made = {.from_south = def->form == KARST_FORM_STAIRS && def->model};
    if (def->form == KARST_FORM_FENCE || def->form == KARST_FORM_PANE) {
        def = in_states(blocks, def, "east=true,west=true");
    } else if (def->form == KARST_FORM_WALL) {
        def = in_states(blocks, def, "east=low,west=low");
    } else if (def->form == KARST_FORM_DOOR || def->form == KARST_FORM_TALL) {
        made.parts[made.part_count++] =
            (figure_part){in_states(blocks, def, "half=upper"), {0, 1, 0}};
        def = in_states(blocks, def, "half=lower");
    } else if (def->form == KARST_FORM_BED) {
        made.parts[made.part_count++] =
            (figure_part){in_states(blocks, def, "facing=south,part=head"), {0, 0, 1}};
        def = in_states(blocks, def, "facing=south,part=foot");
    }
    if (block != KARST_AIR)
        made.parts[made.part_count++] = (figure_part){.def = def};
    return made;
}
