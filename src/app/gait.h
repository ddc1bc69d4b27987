/* Follows how the player moves: strides, landings and plunges. */
#pragma once

#include "karst/sim.h"

typedef struct gait {
    karst_vec3 eye;
    karst_fluid fluid;
    bool on_ground;
    double speed, fall; /* blocks a second: in any direction, and downwards */
    double strides;     /* a foot comes down at each whole number, which wraps at 2 */
    double stroke;      /* the part of one that has been swum */
    double swing;       /* how much the body sways: 1 at a walk */
    double haste;       /* 1 in a sprint */
} gait;

/* How hard each has just happened: 0 for not at all, and 1 at the most. */
typedef struct gait_events {
    double step, stroke, plunge;
} gait_events;

gait gait_start(const karst_player *player);
/* `keys` are the karst_key bits that are down. */
gait_events gait_advance(gait *walk, const karst_player *player, uint32_t keys, bool climbing,
                         double seconds);
/* Each from about -1 to 1: to the right, and up. */
double gait_sway(const gait *walk);
double gait_lift(const gait *walk);
