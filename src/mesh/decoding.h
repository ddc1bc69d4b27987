/* What the decoders of quads and of smooth ground share. */
#pragma once

#include "karst/vertices.h"

enum { CORNERS = 4, LEVEL_STEP = UINT8_MAX / KARST_LIGHT_MAX };

static const int U_AXES[3] = {2, 0, 0}, V_AXES[3] = {1, 2, 1};

/* On these, u then v runs clockwise. */
static inline bool is_mirrored(karst_face face) {
    return face == KARST_FACE_EAST || face == KARST_FACE_UP || face == KARST_FACE_NORTH;
}

/* Upright and not mirrored, to one who looks at that side. */
static inline void project(karst_vertex *vertex, karst_face face) {
    float u = vertex->position[U_AXES[face / 2]], v = vertex->position[V_AXES[face / 2]];
    vertex->uv[0] = face != KARST_FACE_UP && is_mirrored(face) ? -u : u;
    vertex->uv[1] = face == KARST_FACE_UP ? v : -v;
}

/* The normal of three corners, at twice the length of their area. */
static inline void area_normal(const float *a, const float *b, const float *c, float normal[3]) {
    for (int axis = 0; axis < 3; axis++) {
        int i = (axis + 1) % 3, j = (axis + 2) % 3;
        normal[axis] = (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]);
    }
}

/* The most vertices, and the most indices, that the next can add. */
size_t ground_count_corners(const karst_ground_mesh *ground);
void ground_add_triangles(karst_triangles *made, const karst_ground_mesh *ground);
