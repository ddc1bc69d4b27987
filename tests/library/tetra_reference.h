/* Plain marching tetrahedra, and the measures that surfaces are compared by. */
#pragma once

#include "base/memory.h"
#include "common/geometry.h"
#include "karst/smooth.h"

/* Triangles by the positions of their corners alone. */
typedef LIST(karst_triangle) soup;

/* The first `cells` along each axis of a sector with no border, with nothing merged. */
void tetra_reference(const float *densities, int cells, soup *triangles);

typedef struct surface_measures {
    bool closed; /* every edge is used once in each direction */
    int pieces, euler_characteristic;
    double area, volume;
} surface_measures;

surface_measures measure_surface(const soup *triangles);
