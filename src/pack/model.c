#include "pack/model.h"

#include <math.h>

/* Scripts measure in texels, 16 to a cell. */
enum { CELL = 16, BOX_LIMIT = 16, X = 0, Y = 1, Z = 2 };

typedef struct placement {
    float tilt, move[3], turn;
} placement;

/* Each face's corners, from the texture's bottom left. Bit n is the box's high side on axis n. */
static const uint8_t CORNERS[KARST_FACE_COUNT][4] = {
    [KARST_FACE_WEST] = {0, 4, 6, 2},  [KARST_FACE_EAST] = {5, 1, 3, 7},
    [KARST_FACE_DOWN] = {0, 1, 5, 4},  [KARST_FACE_UP] = {6, 7, 3, 2},
    [KARST_FACE_NORTH] = {1, 0, 2, 3}, [KARST_FACE_SOUTH] = {4, 5, 7, 6},
};

/* A box shows the part of the texture that lies behind it on a whole cube. */
static float project(const float point[3], unsigned from_corner, unsigned to_corner) {
    float along = point[(from_corner ^ to_corner) >> 1] / CELL;
    return to_corner > from_corner ? along : 1 - along;
}

static void rotate(float *a, float *b, float degrees) {
    double angle = degrees * M_PI / 180;
    double turned_a = *a * cos(angle) - *b * sin(angle);
    *b = (float)(*a * sin(angle) + *b * cos(angle));
    *a = (float)turned_a;
}

static void place(const placement *how, const float point[3], float corner[3]) {
    static const float PIVOT[3] = {CELL / 2.0F, 0, CELL / 2.0F};
    for (int axis = X; axis <= Z; axis++)
        corner[axis] = point[axis] - PIVOT[axis];
    rotate(&corner[Z], &corner[Y], how->tilt);
    for (int axis = X; axis <= Z; axis++)
        corner[axis] += how->move[axis];
    rotate(&corner[X], &corner[Z], how->turn);
    /* Rounding takes away the error of sin() and cos() at quarter turns. */
    for (int axis = X; axis <= Z; axis++)
        corner[axis] = roundf((corner[axis] + PIVOT[axis]) * 1024) / (1024 * CELL);
}

static karst_face nearest_face(const placement *how, karst_face face) {
    float normal[3] = {0};
    normal[face / 2] = face % 2 ? 1 : -1;
    rotate(&normal[Z], &normal[Y], how->tilt);
    rotate(&normal[X], &normal[Z], how->turn);
    int longest = X;
    for (int axis = Y; axis <= Z; axis++)
        if (fabsf(normal[axis]) > fabsf(normal[longest]))
            longest = axis;
    return (karst_face)(longest * 2 + (normal[longest] > 0));
}

static karst_model_quad make_quad(const float *const sides[2], karst_face face,
                                  const placement *how) {
    const uint8_t *corners = CORNERS[face];
    karst_model_quad quad = {.face = nearest_face(how, face)};
    quad.material = quad.face;
    for (int i = 0; i < 4; i++) {
        float point[3];
        for (int axis = X; axis <= Z; axis++)
            point[axis] = sides[corners[i] >> axis & 1][axis];
        quad.uv[i][0] = project(point, corners[0], corners[1]);
        quad.uv[i][1] = project(point, corners[3], corners[0]);
        place(how, point, quad.corners[i]);
    }
    return quad;
}

static bool inside_cell(const karst_model_quad *quad) {
    for (int i = 0; i < 4; i++)
        for (int axis = X; axis <= Z; axis++)
            if (quad->corners[i][axis] < 0 || quad->corners[i][axis] > 1)
                return false;
    return true;
}

/* Reads the box on top of the stack. A flat box has only its two broad faces. */
static size_t read_box(const table *model, const placement *how, karst_model_quad *quads) {
    table box = table_open(model->lua, -1, model->what, (words){"from", "to", NULL});
    float low[3];
    float high[3];
    table_require(&box, "to");
    table_numbers(&box, "from", 0, CELL, low, 3);
    table_numbers(&box, "to", 0, CELL, high, 3);
    size_t count = 0;
    for (int face = 0; face < KARST_FACE_COUNT; face++) {
        int axis = face / 2;
        if (low[axis] > high[axis])
            script_fail(box.lua, "%s: a box's from must not be greater than its to", box.what);
        if (low[(axis + 1) % 3] == high[(axis + 1) % 3] ||
            low[(axis + 2) % 3] == high[(axis + 2) % 3])
            continue;
        quads[count] = make_quad((const float *[]){low, high}, (karst_face)face, how);
        if (!inside_cell(&quads[count++]))
            script_fail(box.lua, "%s reaches outside its cell", box.what);
    }
    return count;
}

void model_read(const table *block, karst_block_def *def) {
    lua_State *lua = block->lua;
    int top = lua_gettop(lua);
    if (!table_push(block, "model"))
        return;
    const char *what = lua_pushfstring(lua, "%s: model", block->what);
    table model = table_open(lua, -2, what, (words){"boxes", "tilt", "move", "turn", NULL});
    placement how = {.tilt = table_number(&model, "tilt", -90, 90),
                     .turn = table_number(&model, "turn", -360, 360)};
    table_numbers(&model, "move", -CELL, CELL, how.move, 3);

    int box_count = table_push_list(&model, "boxes", BOX_LIMIT);
    karst_model_quad *quads =
        script_allocate(lua, (size_t)box_count * KARST_FACE_COUNT * sizeof *quads);
    for (int i = 1; i <= box_count; i++) {
        lua_geti(lua, -1, i);
        def->model_quad_count += read_box(&model, &how, quads + def->model_quad_count);
        lua_pop(lua, 1);
    }
    if (def->model_quad_count == 0)
        script_fail(lua, "%s needs boxes that have some area", what);
    def->model = quads;
    lua_settop(lua, top);
}
