/* The path of the sun, and the colours that follow from it. */
#pragma once

#include "render/scene.h"

/* Sets the scene's colours, `to_sun` and `to_light`. */
void daylight_set(scene *shared, double day);
