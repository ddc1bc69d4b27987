/* The game, frame by frame: input, then the sim, then streaming, then drawing. */
#pragma once

#include "app/shell.h"

/* Shows the window. Returns when the player quits, or the process is asked to stop. */
bool frame_loop_run(shell *app, karst_error *error);

/* Its two large steps. */

/* Hands each event to the top screen, or to the player. */
void frame_take_input(shell *app);
/* `seconds` have passed since the last frame. */
bool frame_draw(shell *app, double seconds, karst_error *error);
