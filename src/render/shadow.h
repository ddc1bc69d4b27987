/* Aims the map of the shadows that blocks near the eye cast. */
#pragma once

#include "render/scene.h"

/* quads.glsl repeats these. */
enum { SHADOW_MAP_SIZE = 2048, SHADOW_RADIUS = 80 };

/* Sets the scene's `to_shadow`. The anchor, which is the map's middle and is kept from frame to
 * frame, follows the eye by whole texels, so that edges do not crawl. */
void shadow_aim(karst_vec3 *anchor, const lens *view, scene *shared);
