/* The very triangles of smooth ground that are drawn, for bodies and for aim. */
#pragma once

#include "karst/smooth.h"
#include "sim/cells.h"

#include <math.h>

typedef struct facet {
    karst_triangle shape;
    karst_vec3 normal; /* a unit vector that points outside */
} facet;

/* Whether a box of cells, at most a chunk wide, may have smooth ground in it. */
bool surface_may_be_in(cell_reader *reader, karst_box cells);
/* At a cell's centre. */
float surface_density(cell_reader *reader, karst_pos pos);
static const karst_vec3 HALF_CELL = {0.5, 0.5, 0.5};

/* The cell whose centre is the lowest corner of the cube of centres that holds a point. */
static inline karst_pos surface_cube_at(karst_vec3 point) {
    return karst_pos_at(vec_less(point, HALF_CELL));
}

/* Corner y * 4 + z * 2 + x of the cube of centres that starts at the centre of `first`. */
static inline karst_pos surface_corner(karst_pos first, int corner) {
    return (karst_pos){first.x + (corner & 1), first.y + (corner >> 2),
                       first.z + (corner >> 1 & 1)};
}
/* The facets in that cube, moved so that its first corner is at `place`. Returns how many. */
int surface_facets(cell_reader *reader, karst_pos first, karst_vec3 place,
                   facet facets[KARST_CELL_TRIANGLE_LIMIT]);

/* How many times `direction` lies between a point and a facet, which may be behind it. INFINITY if
 * the line misses. */
double facet_reach(const facet *face, karst_vec3 from, karst_vec3 direction);
karst_vec3 facet_nearest(const facet *face, karst_vec3 point);

/* `point` counts from the corner of the cell `origin`. */
bool surface_encloses(cell_reader *reader, karst_pos origin, karst_vec3 point);
