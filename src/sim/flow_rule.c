/* How fluids fall, spread, drain and harden. */
#include "sim/flow.h"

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

typedef struct side {
    karst_pos way;
    karst_face facing; /* of the cell on that side, towards the one in the middle */
} side;

static const side ABOVE = {{0, 1, 0}, KARST_FACE_DOWN};
static const side SIDES[] = {{{-1, 0, 0}, KARST_FACE_EAST},
                             {{1, 0, 0}, KARST_FACE_WEST},
                             {{0, 0, -1}, KARST_FACE_SOUTH},
                             {{0, 0, 1}, KARST_FACE_NORTH}};

/* The cells that may feed one. Those below are read only when they matter, which is seldom. */
typedef struct feeders {
    cell_reader *reader;
    karst_pos pos;
    cell above, beside[LENGTH(SIDES)];
    unsigned traits; /* of them all */
} feeders;

static cell read_below(cell_reader *reader, karst_pos pos) {
    return read_cell(reader, (karst_pos){pos.x, pos.y - 1, pos.z});
}

/* Fluid spreads only where it cannot fall. A stream ends in the lake that it reaches, but the upper
 * layers of a lake spread as its lowest does. */
static bool can_spread(cell_reader *reader, cell fluid, karst_pos pos) {
    cell below = read_below(reader, pos);
    return !(below.traits & TRAIT_OPEN) || (cell_is_source(fluid) && cell_is_source(below)) ||
           has_firm_side(reader->blocks, fluid.block, KARST_FACE_DOWN);
}

/* The cell on one side, without any fluid that its block holds back. */
static cell read_feeder(cell_reader *reader, karst_pos pos, const side *from) {
    cell seen = read_cell(reader, pos_plus(pos, from->way));
    if (seen.traits & TRAIT_FLUID && has_firm_side(reader->blocks, seen.block, from->facing))
        seen.traits &= (uint16_t)~TRAIT_FLUID;
    return seen;
}

static feeders read_feeders(cell_reader *reader, karst_pos pos) {
    feeders around = {reader, pos, .above = read_feeder(reader, pos, &ABOVE)};
    around.traits = around.above.traits;
    for (size_t i = 0; i < LENGTH(SIDES); i++) {
        around.beside[i] = read_feeder(reader, pos, &SIDES[i]);
        around.traits |= around.beside[i].traits;
    }
    return around;
}

/* What one fluid would put into the cell, or air. */
static karst_block inflow(const flow_blocks *made, const feeders *around, trait fluid) {
    const karst_block *levels = fluid == TRAIT_WATER ? made->water : made->lava;
    if (around->above.traits & fluid)
        return levels[KARST_FLUID_FALLING];
    int level = THINNEST + 1, thinning = fluid == TRAIT_WATER ? WATER_THINNING : LAVA_THINNING;
    for (size_t i = 0; i < LENGTH(SIDES); i++) {
        cell seen = around->beside[i];
        int offered = seen.fluid_level % KARST_FLUID_FALLING + thinning;
        if (seen.traits & fluid && offered < level &&
            can_spread(around->reader, seen, pos_plus(around->pos, SIDES[i].way)))
            level = offered;
    }
    return level <= THINNEST ? levels[level] : KARST_AIR;
}

static bool is_water_source(cell seen) {
    return seen.traits & TRAIT_WATER && cell_is_source(seen);
}

/* This is how a lake closes over a hole. A box of sources never grows by it, since no cell outside
 * a box touches it twice. */
static bool becomes_source(const feeders *around) {
    int sources = 0;
    for (size_t i = 0; i < LENGTH(SIDES); i++)
        sources += is_water_source(around->beside[i]);
    if (sources < 2)
        return false;
    cell below = read_below(around->reader, around->pos);
    return below.traits & TRAIT_SOLID || is_water_source(below);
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
