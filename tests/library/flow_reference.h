/* A plain twin of the rules of flow, which looks at every cell of a closed tank in every wave. */
#pragma once

#include "support/test.h"

enum { TANK_SIDE = 14, TANK_DEPTH = 8 };

typedef struct tank {
    karst_block cells[TANK_DEPTH][TANK_SIDE][TANK_SIDE];
} tank;

/* Returns whether anything changed. */
bool plain_wave(tank *state, bool lava_moves);
