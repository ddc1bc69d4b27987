#include "library/flow_reference.h"

#include <string.h>

enum { FALLING = KARST_FLUID_FALLING };

static int tank_at(const tank *now, int x, int y, int z) {
    bool inside = x >= 0 && x < TANK_SIDE && y >= 0 && y < TANK_DEPTH && z >= 0 && z < TANK_SIDE;
    return inside ? now->cells[y][z][x] : STONE;
}

static int source_of(int block) {
    return block >= LAVA ? LAVA : block >= WATER ? WATER : KARST_AIR;
}

/* What a fluid would put into a cell, and whether it touches the cell from above or beside. */
static int plain_inflow(const tank *now, int x, int y, int z, int fluid, bool *touches) {
    *touches = source_of(tank_at(now, x, y + 1, z)) == fluid;
    if (*touches)
        return fluid + FALLING;
    int thinnest = FALLING;
    for (int side = 0; side < 4; side++) {
        int side_x = x + (side == 0) - (side == 1), side_z = z + (side == 2) - (side == 3);
        int beside = tank_at(now, side_x, y, side_z), below = tank_at(now, side_x, y - 1, side_z);
        if (source_of(beside) != fluid)
            continue;
        *touches = true;
        if ((below != KARST_AIR && !source_of(below)) ||
            (beside == fluid && (below == WATER || below == LAVA)))
            thinnest = min_i32(thinnest, (beside - fluid) % FALLING + (fluid == LAVA ? 2 : 1));
    }
    return thinnest < FALLING ? fluid + thinnest : KARST_AIR;
}

static bool plain_pool(const tank *now, int x, int y, int z) {
    int below = tank_at(now, x, y - 1, z);
    int sources = (tank_at(now, x - 1, y, z) == WATER) + (tank_at(now, x + 1, y, z) == WATER) +
                  (tank_at(now, x, y, z - 1) == WATER) + (tank_at(now, x, y, z + 1) == WATER);
    return sources >= 2 && (below == STONE || below == OBSIDIAN || below == WATER);
}

static int plain_rule(const tank *now, int x, int y, int z, bool lava_moves) {
    int here = tank_at(now, x, y, z);
    bool wet, hot;
    int water = plain_inflow(now, x, y, z, WATER, &wet),
        lava = plain_inflow(now, x, y, z, LAVA, &hot);
    if (plain_pool(now, x, y, z))
        water = WATER;
    if (source_of(here) == LAVA && wet)
        return here == LAVA ? OBSIDIAN : STONE;
    if (source_of(here) == WATER && lava == LAVA + FALLING)
        return lava_moves ? STONE : here;
    if (here != KARST_AIR && (!source_of(here) || here == source_of(here)))
        return here;
    if (source_of(here) == WATER || (here == KARST_AIR && water != KARST_AIR))
        return water;
    return lava_moves ? lava : here;
}

bool plain_wave(tank *state, bool lava_moves) {
    tank before = *state;
    for (int y = 0; y < TANK_DEPTH; y++)
        for (int z = 0; z < TANK_SIDE; z++)
            for (int x = 0; x < TANK_SIDE; x++)
                state->cells[y][z][x] = (karst_block)plain_rule(&before, x, y, z, lava_moves);
    return memcmp(&before, state, sizeof before) != 0;
}
