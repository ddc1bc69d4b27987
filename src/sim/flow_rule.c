/* How fluids fall, spread, drain and harden. */
#include "sim/flow.h"

#include "sim/states.h"

enum { THINNEST = KARST_FLUID_FALLING - 1, WATER_THINNING = 1, LAVA_THINNING = 2 };

flow_blocks flow_find_blocks(const karst_blocks *blocks) {
    flow_blocks made = {0};
    /* Backwards, so that the first definition of each level wins. */
    for (size_t block = karst_blocks_count(blocks) - 1; block > 0; block--) {
        const karst_block_def *def = karst_blocks_def(blocks, (karst_block)block);
        if (def->fluid != KARST_FLUID_NONE && !def->model)
            (def->fluid == KARST_FLUID_WATER ? made.water : made.lava)[def->fluid_level] =
                (karst_block)block;
    }
    karst_blocks_parse(blocks, "stone", &made.stone, NULL);
    karst_blocks_parse(blocks, "obsidian", &made.obsidian, NULL);
    return made;
}

/* The cells that may feed one. */
typedef struct feeders {
    cell above, below;
    cell beside[LENGTH(LEVEL_FACES)];
    bool spreads[LENGTH(LEVEL_FACES)];
    unsigned traits; /* of them all */
} feeders;

/* Fluid spreads only where it cannot fall. A stream ends in the lake that it reaches, but the upper
 * layers of a lake spread as its lowest does. */
static bool can_spread(cell_reader *reader, cell fluid, karst_pos pos) {
    cell below = read_cell(reader, (karst_pos){pos.x, pos.y - 1, pos.z});
    return !(below.traits & TRAIT_OPEN) || (cell_is_source(fluid) && cell_is_source(below)) ||
           has_firm_side(reader->blocks, fluid.block, KARST_FACE_DOWN);
}

/* The cell on one side, without any fluid that its block holds back. */
static cell read_feeder(cell_reader *reader, karst_pos beside, karst_face side) {
    cell seen = read_cell(reader, beside);
    if (seen.traits & TRAIT_FLUID && has_firm_side(reader->blocks, seen.block, opposite(side)))
        seen.traits &= (uint16_t)~TRAIT_FLUID;
    return seen;
}

static feeders read_feeders(cell_reader *reader, karst_pos pos) {
    feeders around = {.above =
                          read_feeder(reader, (karst_pos){pos.x, pos.y + 1, pos.z}, KARST_FACE_UP),
                      .below = read_cell(reader, (karst_pos){pos.x, pos.y - 1, pos.z})};
    around.traits = around.above.traits;
    for (size_t i = 0; i < LENGTH(LEVEL_FACES); i++) {
        karst_pos beside = karst_pos_beside(pos, LEVEL_FACES[i]);
        cell seen = around.beside[i] = read_feeder(reader, beside, LEVEL_FACES[i]);
        around.traits |= seen.traits;
        around.spreads[i] = seen.traits & TRAIT_FLUID && can_spread(reader, seen, beside);
    }
    return around;
}

/* What one fluid would put into the cell, or air. */
static karst_block inflow(const flow_blocks *made, const feeders *around, trait fluid) {
    const karst_block *levels = fluid == TRAIT_WATER ? made->water : made->lava;
    if (around->above.traits & fluid)
        return levels[KARST_FLUID_FALLING];
    int level = THINNEST + 1, thinning = fluid == TRAIT_WATER ? WATER_THINNING : LAVA_THINNING;
    for (size_t i = 0; i < LENGTH(LEVEL_FACES); i++)
        if (around->spreads[i] && around->beside[i].traits & fluid)
            level = min_i32(level, around->beside[i].fluid_level % KARST_FLUID_FALLING + thinning);
    return level <= THINNEST ? levels[level] : KARST_AIR;
}

static bool is_water_source(cell seen) {
    return seen.traits & TRAIT_WATER && cell_is_source(seen);
}

/* This is how a lake closes over a hole. A box of sources never grows by it, since no cell outside
 * a box touches it twice. */
static bool becomes_source(const feeders *around) {
    int sources = 0;
    for (size_t i = 0; i < LENGTH(LEVEL_FACES); i++)
        sources += is_water_source(around->beside[i]);
    return sources >= 2 && (around->below.traits & TRAIT_SOLID || is_water_source(around->below));
}

static flow_change next_state(const flow_blocks *made, cell here, const feeders *around) {
    karst_block rock = cell_is_source(here) ? made->obsidian : made->stone;
    if (here.traits & TRAIT_LAVA && around->traits & TRAIT_WATER && rock != KARST_AIR)
        return (flow_change){FLOW_AS_WATER, rock};
    if (here.traits & TRAIT_WATER && around->above.traits & TRAIT_LAVA && made->stone != KARST_AIR)
        return (flow_change){FLOW_AS_LAVA, made->stone};
    if (cell_is_source(here))
        return (flow_change){FLOW_STAYS, here.block};
    karst_block water = becomes_source(around) ? made->water[0] : inflow(made, around, TRAIT_WATER);
    bool dry = !(here.traits & TRAIT_FLUID);
    if (here.traits & TRAIT_WATER || (dry && water != KARST_AIR))
        return (flow_change){FLOW_AS_WATER, water};
    karst_block lava = inflow(made, around, TRAIT_LAVA);
    return (flow_change){FLOW_AS_LAVA, dry && lava == KARST_AIR ? here.block : lava};
}

flow_change flow_rule(const flow_blocks *made, cell_reader *reader, karst_pos pos) {
    cell here = read_cell(reader, pos);
    if (!(here.traits & TRAIT_OPEN))
        return (flow_change){FLOW_STAYS, here.block};
    feeders around = read_feeders(reader, pos);
    flow_change change = next_state(made, here, &around);
    if (change.block == here.block)
        change.pace = FLOW_STAYS;
    return change;
}
