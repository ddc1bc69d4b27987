/* Play, frame by frame: input, then the sim, then streaming, then drawing. */
#pragma once

#include "app/scene.h"
#include "platform/window.h"

/* Returns when the window is closed, or the process is asked to stop. */
bool frame_loop_run(scene *seen, window *shown, const options *given, karst_error *error);
