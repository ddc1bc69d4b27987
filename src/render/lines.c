#include "render/lines.h"

#include <string.h>

#include <cglm/cglm.h>

/* Lines are drawn at this part of their distance, to win against the faces that they lie on. */
#define NEARER 0.985F
#define HAIR 0.001F
#define FRUSTUM_LENGTH 96.0F

typedef struct pen {
    lines *out;
    vec3 forward;
    float half_width; /* one block ahead */
    float nearness;   /* the part of their distance that lines are drawn at */
    uint8_t color[4];
} pen;

static void draw_line(pen *ink, vec3 from, vec3 to) {
    static const int ends[LINE_VERTICES] = {0, 0, 1, 0, 1, 1};
    static const float sides[LINE_VERTICES] = {-1, 1, 1, -1, 1, -1};
    if (ink->out->count == LINE_LIMIT * LINE_VERTICES)
        return;
    vec3 across;
    glm_vec3_cross(from, to, across);
    glm_vec3_normalize(across);
    for (int i = 0; i < LINE_VERTICES; i++) {
        line_vertex *vertex = &ink->out->vertices[ink->out->count++];
        glm_vec3_scale(ends[i] ? to : from, ink->nearness, vertex->position);
        float depth = glm_vec3_dot(vertex->position, ink->forward);
        glm_vec3_muladds(across, sides[i] * depth * ink->half_width, vertex->position);
        memcpy(vertex->color, ink->color, sizeof vertex->color);
    }
}

/* Corners that differ in one bit of their number share an edge. */
static void draw_edges(pen *ink, vec3 corners[8]) {
    for (int corner = 0; corner < 8; corner++)
        for (int bit = 1; bit < 8; bit *= 2)
            if (!(corner & bit))
                draw_line(ink, corners[corner], corners[corner | bit]);
}

static void draw_box(pen *ink, const vec3 low, const vec3 high) {
    vec3 corners[8];
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 0; axis < 3; axis++)
            corners[corner][axis] = corner >> axis & 1 ? high[axis] : low[axis];
    draw_edges(ink, corners);
}

static bool is_within(const karst_block_def *shape, const vec3 point) {
    for (size_t i = 0; i < shape->outline_count; i++) {
        bool within = true;
        for (int axis = 0; axis < 3; axis++)
            within &= point[axis] > shape->outline[i].min[axis] &&
                      point[axis] < shape->outline[i].max[axis];
        if (within)
            return true;
    }
    return false;
}

/* Whether the shape's surface bends around a line along that axis, at that point. */
static bool is_crease(const karst_block_def *shape, const vec3 point, int axis) {
    bool within[4];
    for (int i = 0; i < 4; i++) {
        vec3 beside = {point[0], point[1], point[2]};
        beside[(axis + 1) % 3] += i & 1 ? HAIR : -HAIR;
        beside[(axis + 2) % 3] += i & 2 ? HAIR : -HAIR;
        within[i] = is_within(shape, beside);
    }
    return !(within[0] == within[1] && within[2] == within[3]) &&
           !(within[0] == within[2] && within[1] == within[3]);
}

/* The first place after `from` where some box starts or ends. */
static float next_stop(const karst_block_def *shape, int axis, float from) {
    float stop = INFINITY;
    for (size_t i = 0; i < shape->outline_count; i++) {
        const karst_cell_box *box = &shape->outline[i];
        float side = box->min[axis] > from ? box->min[axis] : box->max[axis];
        stop = side > from ? fminf(stop, side) : stop;
    }
    return stop;
}

/* One of a box's twelve edges, less the parts where another box carries its surface on. */
static void draw_creases(pen *ink, const karst_block_def *shape, const karst_cell_box *box,
                         int edge, vec3 cell) {
    int axis = edge / 4, u = (axis + 1) % 3, v = (axis + 2) % 3;
    vec3 point;
    point[u] = edge & 1 ? box->max[u] : box->min[u];
    point[v] = edge & 2 ? box->max[v] : box->min[v];
    for (float from = box->min[axis]; from < box->max[axis];) {
        float to = next_stop(shape, axis, from);
        point[axis] = (from + to) / 2;
        vec3 ends[2];
        for (int end = 0; end < 2; end++) {
            glm_vec3_add(cell, point, ends[end]);
            ends[end][axis] = cell[axis] + (end ? to : from);
        }
        if (is_crease(shape, point, axis))
            draw_line(ink, ends[0], ends[1]);
        from = to;
    }
}

static void draw_outline(pen *ink, const lens *view, const karst_block_def *shape, karst_pos pos) {
    vec3 cell;
    lens_locate(view, (karst_vec3){pos.x, pos.y, pos.z}, cell);
    for (size_t i = 0; i < shape->outline_count; i++)
        for (int edge = 0; edge < 12; edge++)
            draw_creases(ink, shape, &shape->outline[i], edge, cell);
}

/* What shows through is brought near enough to fit in the range of depth. */
static void draw_marks(pen ink, const lens *view, const render_frame *frame, bool through) {
    ink.half_width *= through ? 1.2F : 2;
    for (const render_mark *mark = frame->marks; mark < frame->marks + frame->mark_count; mark++) {
        karst_pos min = mark->box.min, max = mark->box.max;
        vec3 low, high;
        lens_locate(view, (karst_vec3){min.x, min.y, min.z}, low);
        lens_locate(view, (karst_vec3){max.x + 1.0, max.y + 1.0, max.z + 1.0}, high);
        float farthest = glm_vec3_norm(low) + glm_vec3_distance(low, high);
        ink.nearness =
            through ? fminf(NEARER, lens_ranges[LENS_NEAR].depths.high / farthest) : NEARER;
        memcpy(ink.color, mark->color, sizeof mark->color);
        ink.color[3] = through ? 110 : 255;
        draw_box(&ink, low, high);
    }
}

/* Posts at the corners of the columns around, and rings up the eye's own. */
static void draw_chunk_borders(pen *ink, const lens *view) {
    const float size = KARST_CHUNK_SIZE;
    vec3 low;
    lens_locate_chunk(view, view->chunk, low);
    memcpy(ink->color, (uint8_t[]){90, 200, 255, 200}, sizeof ink->color);
    for (int z = -2; z <= 3; z++)
        for (int x = -2; x <= 3; x++) {
            vec3 foot = {low[0] + (float)x * size, low[1] - 4 * size, low[2] + (float)z * size};
            draw_line(ink, foot, (vec3){foot[0], foot[1] + 9 * size, foot[2]});
        }
    memcpy(ink->color, (uint8_t[]){255, 220, 60, 255}, sizeof ink->color);
    for (int y = -2; y <= 2; y++) {
        float bottom = low[1] + (float)y * size;
        draw_box(ink, (vec3){low[0], bottom, low[2]},
                 (vec3){low[0] + size, bottom + size, low[2] + size});
    }
}

static void draw_frustum(pen *ink, const lens *view, const lens *frozen) {
    vec3 corners[8];
    for (int corner = 0; corner < 8; corner++) {
        float right = corner & 1 ? frozen->spread[0] : -frozen->spread[0];
        float up = corner & 2 ? frozen->spread[1] : -frozen->spread[1];
        float depth = corner & 4 ? FRUSTUM_LENGTH : 1;
        lens_locate(view, frozen->eye, corners[corner]);
        for (int axis = 0; axis < 3; axis++)
            corners[corner][axis] += depth * (frozen->forward[axis] + right * frozen->right[axis] +
                                              up * frozen->up[axis]);
    }
    memcpy(ink->color, (uint8_t[]){255, 80, 60, 255}, sizeof ink->color);
    draw_edges(ink, corners);
}

void lines_build(lines *out, const render_frame *frame, const lens *view, const lens *culled_for) {
    pen ink = {
        .out = out,
        .forward = {view->forward[0], view->forward[1], view->forward[2]},
        .half_width = view->pixel_size * fmaxf(0.5F, (float)frame->surface.height / 720),
        .nearness = NEARER,
        .color = {10, 10, 14, 190},
    };
    out->count = 0;
    draw_marks(ink, view, frame, true);
    out->through_count = out->count;
    draw_marks(ink, view, frame, false);
    if (frame->outlined)
        draw_outline(&ink, view, frame->outlined, frame->outlined_cell);
    if (frame->mode == RENDER_MODE_CHUNK_BORDERS)
        draw_chunk_borders(&ink, view);
    if (frame->mode == RENDER_MODE_FROZEN_FRUSTUM)
        draw_frustum(&ink, view, culled_for);
}
