/* Chooses what is drawn into the shadow map. */
#pragma once

#include "render/choice.h"

/* The chunks that may cast a shadow within `radius` of the eye. */
bool casters_choose(choice *chosen, const shelf *chunks, const render_frame *frame,
                    const lens *view, const vec3 to_light, float radius, karst_error *error);
