/* Solids made of cells, as plain data for build.h. */
#ifndef KARST_SHAPE_H
#define KARST_SHAPE_H

#include "karst/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    KARST_LINE_RADIUS_LIMIT = 32,
    KARST_THICK_LINE_LIMIT = 8192, /* blocks along any axis, with a radius above 0 */
};

typedef enum karst_solid {
    KARST_SOLID_BOX,
    KARST_SOLID_BALL,     /* stretched to touch every side of its box */
    KARST_SOLID_CYLINDER, /* upright, likewise */
} karst_solid;

typedef enum karst_shell {
    KARST_SHELL_NONE,  /* every cell */
    KARST_SHELL_WHOLE, /* the cells that have a face on the outside */
    KARST_SHELL_SIDES, /* the same, but tops and bottoms do not count */
} karst_shell;

typedef struct karst_shape {
    karst_solid solid;
    karst_shell shell;
    karst_box box; /* what lies outside the world is left out */
} karst_shape;

#ifdef __cplusplus
}
#endif
#endif
