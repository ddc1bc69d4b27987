/* How play looks and sounds from the inside: the hand, particles, the moving view and all sounds.
 */
#pragma once

#include "app/controls.h"
#include "app/gait.h"
#include "app/game.h"
#include "app/grip.h"
#include "app/particles.h"
#include "app/soundscape.h"

/* It must not move. */
typedef struct feel {
    const game *game;
    const settings *chosen;
    gait walk;
    grip hold;
    particles dust;
    soundscape heard;
    bool lit; /* `light` has been found */
    float light[KARST_CHANNEL_COUNT];
} feel;

/* Takes one that is all zeroes, and borrows the rest. */
void feel_start(feel *senses, const game *played, const settings *chosen);
/* Takes one that was never started too. */
void feel_close(feel *senses);
/* Call at every turn of the loop, since sound fades away while the game is `paused`. */
bool feel_follow_volume(feel *senses, bool paused, karst_error *error);
/* After the sim has moved on. It takes the hands' deeds. */
void feel_advance(feel *senses, controls *hands, double seconds);
/* The player's camera as it sways. Stream and draw with the same one, as culling needs. */
render_camera feel_camera(const feel *senses);
/* Adds to a frame of play. It borrows the particles. */
void feel_dress(const feel *senses, render_frame *frame);
