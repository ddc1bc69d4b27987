#include "app/grip.h"

#include <math.h>

static const double SWING_SECONDS = 0.2, DIP_SECONDS = 0.11;

/* Starting again in the middle of a swing would make the hand jump. */
void grip_swing(grip *hold) {
    if (hold->swing_left < SWING_SECONDS * 0.1)
        hold->swing_left = SWING_SECONDS;
}

void grip_advance(grip *hold, const karst_blocks *blocks, karst_block wanted, double seconds) {
    double travel = seconds / DIP_SECONDS;
    hold->swing_left = fmax(hold->swing_left - seconds, 0);
    if (hold->block == wanted) {
        hold->raised = fmin(hold->raised + travel, 1);
        return;
    }
    hold->raised = (hold->block == KARST_AIR ? 0 : hold->raised) - travel;
    if (hold->raised > 0)
        return;
    hold->raised = fmin(-hold->raised, 1);
    hold->block = wanted;
    hold->shape = figure_of(blocks, wanted);
}

render_hand grip_pose(const grip *hold) {
    /* It strikes quickly, and comes back slowly by a lower way. */
    double turn = M_PI * pow(1 - hold->swing_left / SWING_SECONDS, 0.65);
    float reach = hold->swing_left > 0 ? (float)sin(turn) : 0, arc = reach * (float)cos(turn);
    float dip = (float)((1 - hold->raised) * (1 - hold->raised));
    return (render_hand){hold->shape,
                         {-0.24F * reach, 0.03F * reach + 0.2F * arc - 0.65F * dip, 0.2F * reach},
                         .tilt = 42 * reach,
                         .turn = 22 * reach};
}
