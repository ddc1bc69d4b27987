/* A monotone cubic through a recipe's points. */
#pragma once

#include "karst/recipe.h"
#include "terrain/range.h"

/* With t = clamp((in - start) * scale, 0, 1), its value is ((c3 t + c2) t + c1) t + c0. */
typedef struct spline_piece {
    float start, scale;
    float c0, c1, c2, c3;
} spline_piece;

typedef struct spline {
    spline_piece pieces[KARST_SPLINE_POINT_LIMIT]; /* one from each point; the last is level */
    uint32_t count;
    float rounding; /* the most that a value strays from the true curve, with room to spare */
} spline;

/* The points must have passed recipe_check(). */
void spline_fit(spline *curve, const karst_spline_point *points, size_t count);
float spline_at(const spline *curve, float in);
/* Whether it has exactly one value over a range. */
bool spline_is_level(const spline *curve, range in);
range spline_range(const spline *curve, range in);
