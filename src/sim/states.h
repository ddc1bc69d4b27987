/* The states that forms work on, in the sim's own terms. */
#pragma once

#include "common/faces.h"
#include "voxel/block_states.h"

/* A quarter turn anticlockwise from a level face, seen from above. */
karst_face left_of(karst_face face);
/* North for a block that faces nowhere. */
karst_face facing_of(const karst_blocks *blocks, karst_block block);

static inline karst_form form_of(const karst_blocks *blocks, karst_block block) {
    return block_info_of(blocks, block)->def.form;
}

/* Sets a state, unless the user gave it. */
void suggest(const karst_blocks *blocks, karst_block_choice *choice, const char *key,
             const char *value);

/* The other half of a door, a bed or a tall plant. */
typedef struct partner {
    karst_block block; /* air if there is none */
    karst_face side;
    const char *key, *value; /* the state that tells it from this half */
} partner;

partner partner_of(const karst_blocks *blocks, karst_block block);
/* Whether a block will do as that half. */
bool is_partner(const karst_blocks *blocks, partner wanted, karst_block block);

/* What stays in a cell when its block goes: the fluid that stood in it, or air. */
karst_block remains_of(const karst_blocks *blocks, karst_block block);
