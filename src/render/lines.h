/* The lines drawn into the world: the target's outline, marks, chunk borders and the frozen
 * frustum. They are strips of triangles, since drivers need not draw lines wider than a pixel. */
#pragma once

#include "render/lens.h"

enum { LINE_LIMIT = 384, LINE_VERTICES = 6 };

typedef struct line_vertex {
    vec3 position;
    uint8_t color[4];
} line_vertex;

typedef struct lines {
    uint32_t count;
    uint32_t through_count; /* the first vertices, which nothing hides */
    line_vertex vertices[LINE_LIMIT * LINE_VERTICES];
} lines;

/* `culled_for` is the camera whose frustum is frozen. */
void lines_build(lines *out, const render_frame *frame, const lens *view, const lens *culled_for);
