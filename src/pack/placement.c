#include "pack/placement.h"

#include <math.h>

enum { X, Y, Z };

static const placement UNMOVED = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

static void rotate(placement *how, int from, int to, const float pivot[3], float degrees) {
    if (degrees == 0)
        return;
    float cosine = (float)cos(degrees * M_PI / 180);
    float sine = (float)sin(degrees * M_PI / 180);
    placement turn = UNMOVED;
    turn.axes[from][from] = turn.axes[to][to] = cosine;
    turn.axes[from][to] = sine;
    turn.axes[to][from] = -sine;
    turn.origin[from] = pivot[from] - pivot[from] * cosine + pivot[to] * sine;
    turn.origin[to] = pivot[to] - pivot[from] * sine - pivot[to] * cosine;
    *how = placement_join(how, &turn);
}

placement placement_read(const table *from) {
    static const float MIDDLE[3] = {CELL / 2.0F, CELL / 2.0F, CELL / 2.0F};
    float pivot[3] = {MIDDLE[X], 0, MIDDLE[Z]};
    if (table_push(from, "pivot")) {
        lua_pop(from->lua, 1);
        table_numbers(from, "pivot", 0, CELL, pivot, 3);
    }
    placement how = UNMOVED;
    rotate(&how, Z, Y, pivot, table_number(from, "tilt", -90, 90));
    float move[3];
    table_numbers(from, "move", -CELL, CELL, move, 3);
    for (int axis = X; axis <= Z; axis++)
        how.origin[axis] += move[axis];
    rotate(&how, Z, Y, MIDDLE, table_number(from, "pitch", -360, 360));
    rotate(&how, X, Z, MIDDLE, table_number(from, "turn", -360, 360));
    return how;
}

static float along(const placement *how, const float step[3], int axis) {
    return step[X] * how->axes[X][axis] + step[Y] * how->axes[Y][axis] +
           step[Z] * how->axes[Z][axis];
}

placement placement_join(const placement *first, const placement *then) {
    placement both;
    for (int axis = X; axis <= Z; axis++) {
        for (int step = X; step <= Z; step++)
            both.axes[step][axis] = along(then, first->axes[step], axis);
        both.origin[axis] = along(then, first->origin, axis) + then->origin[axis];
    }
    return both;
}

void placement_apply(const placement *how, const float point[3], float placed[3]) {
    /* Rounding takes away the error of sin() and cos() at quarter turns. */
    for (int axis = X; axis <= Z; axis++)
        placed[axis] =
            (float)lrintf((along(how, point, axis) + how->origin[axis]) * 1024) / (1024 * CELL);
}

karst_face placement_face(const placement *how, karst_face face) {
    const float *normal = how->axes[face / 2];
    int longest = X;
    for (int axis = Y; axis <= Z; axis++)
        if (fabsf(normal[axis]) > fabsf(normal[longest]) + 1e-3F)
            longest = axis;
    return (karst_face)(longest * 2 + ((normal[longest] > 0) == face % 2));
}
