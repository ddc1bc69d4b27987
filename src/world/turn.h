#pragma once

#include "karst/clip.h"

/* Any turn is some mirrorings and then, perhaps, an exchange of x with z. */
typedef struct plain_turn {
    bool flip_x, flip_y, flip_z, exchange;
} plain_turn;

static inline plain_turn simplify_turn(karst_turn turn) {
    unsigned quarters = (unsigned)turn.quarters % 4;
    return (plain_turn){turn.flip_x != (quarters >= 2), turn.flip_y,
                        turn.flip_z != (quarters == 1 || quarters == 2), quarters % 2 == 1};
}
