/* What a host's vertex shader needs to draw packed meshes as they are. Any thread may call these.
 */
#ifndef KARST_GLSL_H
#define KARST_GLSL_H

#include "karst/blocks.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The very text that the game draws with, for GLSL 3.30, ES 3.00 and later. Put it after your
 * #version line, and on ES after `precision highp float; precision highp int;`. It declares no
 * inputs, outputs or uniforms, and all its names start with karst_ or KARST_. Its comments have the
 * details; in short, each of these gives a karst_corner, with a position, normal, uv, material and
 * light:
 *
 *   karst_quad_corner(uvec4 wide_quad, uint n, usampler2D models, vec3 eye)
 *   karst_quad_corner(karst_widen(uvec2 quad), ...)
 *   karst_ground_corner(uvec3 ground_vertex)
 *   karst_far_quad_corner(uvec2 far_quad, uint n, int level)
 *   karst_far_land_corner(uvec2 far_vertex, int level)
 *
 * Corners 0 to 3 go round anticlockwise, so each quad is one instance of a triangle fan. */
const char *karst_glsl(void);

enum { KARST_MODEL_ROW = 1024, KARST_MODEL_ROW_LIMIT = 256 };

/* Writes the texture `models`, which is RGBA32UI and KARST_MODEL_ROW texels wide, and returns its
 * height. That is at most the limit; with NULL for `texels` it only measures. */
int karst_glsl_models(const karst_blocks *blocks, void *texels);

#ifdef __cplusplus
}
#endif
#endif
