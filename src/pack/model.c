#include "pack/model.h"

#include "pack/materials.h"
#include "pack/placement.h"

#include <math.h>
#include <string.h>

enum { BOX_LIMIT = 32, X = 0, Y = 1, Z = 2 };

static words MODEL_KEYS = {"boxes", "outline", "collision", "upright", PLACEMENT_KEYS, NULL};
static words BOX_KEYS = {"from", "to", "texture", "uv", "omit", PLACEMENT_KEYS, NULL};

typedef struct model {
    table source;
    placement how;
    bool upright;
    size_t quad_count;
    karst_model_quad quads[BOX_LIMIT * KARST_FACE_COUNT];
    uint16_t materials[BOX_LIMIT * KARST_FACE_COUNT]; /* that the quads name, or 0 */
} model;

typedef struct box {
    table source;
    float sides[2][3];
    placement how;
} box;

/* Each face's corners, from the texture's bottom left. Bit n is the box's high side on axis n. */
static const uint8_t CORNERS[KARST_FACE_COUNT][4] = {
    [KARST_FACE_WEST] = {0, 4, 6, 2},  [KARST_FACE_EAST] = {5, 1, 3, 7},
    [KARST_FACE_DOWN] = {0, 1, 5, 4},  [KARST_FACE_UP] = {6, 7, 3, 2},
    [KARST_FACE_NORTH] = {1, 0, 2, 3}, [KARST_FACE_SOUTH] = {4, 5, 7, 6},
};

static float project(const float point[3], float cell, unsigned from_corner, unsigned to_corner) {
    float along = point[(from_corner ^ to_corner) >> 1] / cell;
    return to_corner > from_corner ? along : 1 - along;
}

/* The part of the texture that lies behind the point on a whole cube. */
static void project_uv(const float point[3], float cell, karst_face face, float uv[2]) {
    const uint8_t *corners = CORNERS[face];
    uv[0] = project(point, cell, corners[0], corners[1]);
    uv[1] = project(point, cell, corners[3], corners[0]);
}

static void find_corner(const box *part, unsigned corner, float point[3]) {
    for (int axis = X; axis <= Z; axis++)
        point[axis] = part->sides[corner >> axis & 1][axis];
}

static karst_model_quad make_quad(const box *part, karst_face face, bool upright) {
    karst_model_quad quad = {.face = placement_face(&part->how, face)};
    quad.material = upright ? quad.face : face;
    for (int i = 0; i < 4; i++) {
        float point[3];
        find_corner(part, CORNERS[face][i], point);
        placement_apply(&part->how, point, quad.corners[i]);
        if (upright)
            project_uv(quad.corners[i], 1, quad.face, quad.uv[i]);
        else
            project_uv(point, CELL, face, quad.uv[i]);
        for (int axis = X; axis <= Z; axis++)
            if (quad.corners[i][axis] < 0 || quad.corners[i][axis] > 1)
                script_fail(part->source.lua, "%s reaches outside its cell", part->source.what);
    }
    return quad;
}

/* `uv` is one list for all sides, or a table of lists by side. */
static void read_uv(const table *part, karst_face face, karst_model_quad *quad) {
    lua_State *lua = part->lua;
    int top = lua_gettop(lua);
    if (!table_push(part, "uv"))
        return;
    table holder = *part;
    const char *key = "uv";
    if (lua_istable(lua, -1) && lua_rawlen(lua, -1) == 0) {
        holder = table_open(lua, -1, part->what, SIDES_AND_ALL);
        key = table_push(&holder, SIDES[face]) ? SIDES[face] : "all";
    }
    if (table_push(&holder, key)) {
        float edges[4]; /* left, top, right, bottom */
        table_numbers(&holder, key, 0, CELL, edges, 4);
        for (int i = 0; i < 4; i++) {
            quad->uv[i][0] = edges[i == 1 || i == 2 ? 2 : 0] / CELL;
            quad->uv[i][1] = edges[i < 2 ? 3 : 1] / CELL;
        }
    }
    lua_settop(lua, top);
}

/* A bit for each side that is not drawn. A flat box has only its two broad faces. */
static unsigned read_omitted(const box *part) {
    unsigned omitted = table_choices(&part->source, "omit", SIDES);
    for (int axis = X; axis <= Z; axis++)
        if (part->sides[0][axis] == part->sides[1][axis])
            omitted |= ~(3U << 2 * axis);
    return omitted;
}

/* Reads the box on top of the stack. */
static box open_box(const model *whole, float height) {
    box part = {.source = table_open(whole->source.lua, -1, whole->source.what, BOX_KEYS)};
    table_require(&part.source, "to");
    table_numbers(&part.source, "from", 0, CELL, part.sides[0], 3);
    table_numbers(&part.source, "to", 0, height, part.sides[1], 3);
    for (int axis = X; axis <= Z; axis++)
        if (part.sides[0][axis] > part.sides[1][axis])
            script_fail(part.source.lua, "%s: a box's from must not be greater than its to",
                        part.source.what);
    placement own = placement_read(&part.source);
    part.how = placement_join(&own, &whole->how);
    return part;
}

/* Upright and diagonal, as in a plant. */
static bool stands_crosswise(const karst_model_quad *quad) {
    const float *left = quad->corners[0], *right = quad->corners[1], *above = quad->corners[3];
    return left[X] == above[X] && left[Z] == above[Z] && fabsf(left[X] - right[X]) > 1e-3F &&
           fabsf(left[Z] - right[Z]) > 1e-3F;
}

static void add_box(model *whole) {
    box part = open_box(whole, CELL);
    unsigned omitted = read_omitted(&part);
    uint16_t materials[KARST_FACE_COUNT];
    materials_read(&part.source, PLAIN_STYLE, NULL, materials);
    for (int face = 0; face < KARST_FACE_COUNT; face++) {
        if (omitted >> face & 1)
            continue;
        karst_model_quad *quad = &whole->quads[whole->quad_count];
        *quad = make_quad(&part, (karst_face)face, whole->upright);
        read_uv(&part.source, (karst_face)face, quad);
        whole->materials[whole->quad_count++] = materials[face];
        /* One quad serves for both sides of such a plane, which halves the cost of a meadow. */
        if ((~omitted & 63) == 3U << face && materials[face] == materials[face ^ 1] &&
            stands_crosswise(quad)) {
            quad->face = KARST_TWO_SIDED;
            return;
        }
    }
}

/* A block has six materials. If boxes name any, the block's own keeps only the place of its top. */
static void assign_materials(model *whole, uint16_t materials[KARST_FACE_COUNT]) {
    bool named = false;
    for (size_t i = 0; i < whole->quad_count; i++)
        named |= whole->materials[i] != 0;
    for (size_t i = 0; named && i < whole->quad_count; i++) {
        uint16_t wanted = whole->materials[i];
        uint32_t place = wanted ? 0 : KARST_FACE_UP;
        while (wanted &&
               (place == KARST_FACE_UP || (materials[place] && materials[place] != wanted)))
            if (++place == KARST_FACE_COUNT)
                script_fail(whole->source.lua, "%s: its boxes may name at most %d textures",
                            whole->source.what, KARST_FACE_COUNT - 1);
        materials[place] = wanted;
        whole->quads[i].material = place;
    }
}

/* Takes a whole number of 32-bit words. */
static lua_Integer hash_words(const void *data, size_t size) {
    uint64_t hash = size;
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, (const char *)data + at, sizeof word);
        hash = ((hash << 5 | hash >> 59) ^ word) * 0x9e3779b97f4a7c15;
    }
    return (lua_Integer)(hash >> 2);
}

/* One lasting copy of all data that is the same. */
static const void *share(lua_State *lua, const void *data, size_t size) {
    script_push_registry(lua, "karst.models");
    lua_Integer key = hash_words(data, size);
    lua_rawgeti(lua, -1, key);
    void *copy = lua_touserdata(lua, -1);
    if (!copy || lua_rawlen(lua, -1) != size || memcmp(copy, data, size) != 0) {
        copy = memcpy(lua_newuserdatauv(lua, size, 0), data, size);
        script_keep(lua, -1);
        lua_rawseti(lua, -3, key);
    }
    lua_pop(lua, 2);
    return copy;
}

static karst_cell_box read_bounds(const model *whole, float height) {
    box part = open_box(whole, height * CELL);
    karst_cell_box bounds = {{1, height, 1}, {0, 0, 0}};
    for (unsigned corner = 0; corner < 8; corner++) {
        float point[3];
        float placed[3];
        find_corner(&part, corner, point);
        placement_apply(&part.how, point, placed);
        for (int axis = X; axis <= Z; axis++) {
            if (placed[axis] < 0 || placed[axis] > (axis == Y ? height : 1))
                script_fail(whole->source.lua, "%s reaches outside its cell", whole->source.what);
            bounds.min[axis] = fminf(bounds.min[axis], placed[axis]);
            bounds.max[axis] = fmaxf(bounds.max[axis], placed[axis]);
        }
    }
    return bounds;
}

static const karst_cell_box *read_volume(const model *whole, const char *key, float height,
                                         size_t *count) {
    lua_State *lua = whole->source.lua;
    karst_cell_box boxes[BOX_LIMIT];
    *count = (size_t)table_push_list(&whole->source, key, BOX_LIMIT);
    for (size_t i = 0; i < *count; i++) {
        lua_geti(lua, -1, (lua_Integer)i + 1);
        boxes[i] = read_bounds(whole, height);
        lua_pop(lua, 1);
    }
    return *count > 0 ? share(lua, boxes, *count * sizeof *boxes) : NULL;
}

void model_read(const table *block, karst_block_def *def) {
    lua_State *lua = block->lua;
    int top = lua_gettop(lua);
    if (!table_push(block, "model"))
        return;
    const char *what = lua_pushfstring(lua, "%s: model", block->what);
    model whole;
    whole.source = table_open(lua, -2, what, MODEL_KEYS);
    whole.how = placement_read(&whole.source);
    whole.upright = table_boolean(&whole.source, "upright", false);
    whole.quad_count = 0;
    for (int i = 1, count = table_push_list(&whole.source, "boxes", BOX_LIMIT); i <= count; i++) {
        lua_geti(lua, -1, i);
        add_box(&whole);
        lua_pop(lua, 1);
    }
    if (whole.quad_count == 0)
        script_fail(lua, "%s needs boxes that have some area", what);
    assign_materials(&whole, def->materials);
    def->model = share(lua, whole.quads, whole.quad_count * sizeof *whole.quads);
    def->model_quad_count = whole.quad_count;
    def->outline = read_volume(&whole, "outline", 1, &def->outline_count);
    def->collision = read_volume(&whole, "collision", 1.5F, &def->collision_count);
    lua_settop(lua, top);
}
