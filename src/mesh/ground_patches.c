/* Sorts a sector's triangles into patches, and pairs those that share an edge. */
#include "mesh/decoding.h"
#include "mesh/ground.h"

#include <math.h>
#include <string.h>

enum {
    PATCHES_ALONG = CHUNK_SIZE / KARST_PATCH_SIZE,
    PATCH_STEPS = KARST_PATCH_SIZE * KARST_SMOOTH_STEPS,
    NO_QUAD = UINT16_MAX,
};

typedef struct bounds {
    float low[AXIS_COUNT], high[AXIS_COUNT];
} bounds;

static const bounds NO_BOUNDS = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static inline void stretch(bounds *box, const float to[AXIS_COUNT]) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        box->low[axis] = to[axis] < box->low[axis] ? to[axis] : box->low[axis];
        box->high[axis] = to[axis] > box->high[axis] ? to[axis] : box->high[axis];
    }
}

/* That of its middle. */
static int patch_of(const karst_smooth_mesh *surface, size_t triangle) {
    const uint32_t *corners = &surface->indices[triangle * 3];
    int place[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        int sum = 0;
        for (int i = 0; i < 3; i++)
            sum += surface->vertices[corners[i]].position[axis];
        place[axis] = min_i32(sum / (3 * PATCH_STEPS), PATCHES_ALONG - 1);
    }
    return (place[AXIS_Y] * PATCHES_ALONG + place[AXIS_Z]) * PATCHES_ALONG + place[AXIS_X];
}

/* Patch p then has the triangles from ends[p - 1] up to ends[p] of `order`. */
static void sort_triangles(ground_work *ground, const karst_smooth_mesh *surface,
                           uint32_t ends[KARST_PATCH_LIMIT + 1]) {
    uint32_t *patches = ground->order.items + surface->triangle_count;
    for (uint32_t i = 0; i < surface->triangle_count; i++) {
        patches[i] = (uint32_t)patch_of(surface, i);
        ends[patches[i] + 1]++;
    }
    for (int patch = 0; patch < KARST_PATCH_LIMIT; patch++)
        ends[patch + 1] += ends[patch];
    for (uint32_t i = 0; i < surface->triangle_count; i++)
        ground->order.items[ends[patches[i]]++] = i;
}

/* Gives the open patch its own copy of a vertex, unless it has one. */
static uint16_t use_vertex(ground_work *ground, uint32_t vertex) {
    vertex_use *use = &ground->uses.items[vertex];
    if (use->patch != ground->patch_count + 1) {
        size_t index = ground->vertices.count - ground->patches[ground->patch_count].first_vertex;
        *use = (vertex_use){(uint16_t)(ground->patch_count + 1), (uint16_t)index};
        ground->vertices.items[ground->vertices.count++] = ground->shaded.items[vertex];
    }
    return use->index;
}

static uint16_t *edge_slot(ground_work *ground, uint32_t from, uint32_t to) {
    return &ground->edges[(from << 16 | to) * 0x9e3779b1U >> (32 - EDGE_SLOT_BITS)];
}

/* Adds a triangle to a lone one that has the edge from its second corner to its first. */
static bool join(karst_ground_quad *quad, uint16_t first, uint16_t second, uint16_t third) {
    const uint16_t *at = quad->corners;
    for (int i = 0; at[3] == at[2] && i < 3; i++) {
        if (at[i] == second && at[(i + 1) % 3] == first) {
            *quad = (karst_ground_quad){{first, at[(i + 2) % 3], second, third}};
            return true;
        }
    }
    return false;
}

static void add_triangle(ground_work *ground, const uint16_t at[3]) {
    karst_ground_patch *patch = &ground->patches[ground->patch_count];
    karst_ground_quad *quads = &ground->quads.items[patch->first_quad];
    for (int i = 0; i < 3; i++) {
        uint16_t lone = *edge_slot(ground, at[(i + 1) % 3], at[i]);
        if (lone != NO_QUAD && join(&quads[lone], at[i], at[(i + 1) % 3], at[(i + 2) % 3]))
            return;
    }
    for (int i = 0; i < 3; i++)
        *edge_slot(ground, at[i], at[(i + 1) % 3]) = (uint16_t)patch->quad_count;
    quads[patch->quad_count++] = (karst_ground_quad){{at[0], at[1], at[2], at[2]}};
}

static void locate(karst_ground_vertex vertex, float at[AXIS_COUNT]) {
    at[AXIS_X] = (float)(int32_t)(vertex.words[0] & 16383) / KARST_GROUND_STEPS;
    at[AXIS_Y] = (float)(int32_t)(vertex.words[1] & 16383) / KARST_GROUND_STEPS;
    at[AXIS_Z] = (float)(int32_t)(vertex.words[0] >> 14 & 16383) / KARST_GROUND_STEPS;
}

static void add_facing(bounds *facings, const karst_ground_vertex *vertices, const uint16_t at[3]) {
    float a[AXIS_COUNT], b[AXIS_COUNT], c[AXIS_COUNT], normal[AXIS_COUNT];
    locate(vertices[at[0]], a);
    locate(vertices[at[1]], b);
    locate(vertices[at[2]], c);
    area_normal(a, b, c, normal);
    float square = normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2];
    if (square <= 0)
        return;
    float scale = 1 / sqrtf(square);
    stretch(facings, (float[]){normal[0] * scale, normal[1] * scale, normal[2] * scale});
}

static void add_patch(ground_work *ground, const karst_smooth_mesh *surface,
                      const uint32_t *triangles, uint32_t count) {
    karst_ground_patch *patch = &ground->patches[ground->patch_count];
    *patch = (karst_ground_patch){.first_vertex = (uint32_t)ground->vertices.count,
                                  .first_quad = (uint32_t)ground->quads.count};
    memset(ground->edges, 0xff, sizeof ground->edges);
    bounds box = NO_BOUNDS, facings = {{1, 1, 1}, {-1, -1, -1}};
    for (uint32_t i = 0; i < count; i++) {
        uint16_t at[3];
        for (size_t corner = 0; corner < 3; corner++)
            at[corner] = use_vertex(ground, surface->indices[(size_t)triangles[i] * 3 + corner]);
        add_triangle(ground, at);
        add_facing(&facings, &ground->vertices.items[patch->first_vertex], at);
    }
    for (size_t i = patch->first_vertex; i < ground->vertices.count; i++) {
        float at[AXIS_COUNT];
        locate(ground->vertices.items[i], at);
        stretch(&box, at);
    }
    memcpy(patch->low, box.low, sizeof patch->low);
    memcpy(patch->high, box.high, sizeof patch->high);
    memcpy(patch->least_normal, facings.low, sizeof patch->least_normal);
    memcpy(patch->most_normal, facings.high, sizeof patch->most_normal);
    ground->quads.count += patch->quad_count;
    ground->patch_count++;
}

bool ground_make_patches(ground_work *ground, const karst_smooth_mesh *surface) {
    size_t count = surface->triangle_count;
    if (!LIST_RESERVE(ground->heap, ground->order, 2 * count) ||
        !LIST_RESERVE(ground->heap, ground->quads, count) ||
        !LIST_RESERVE(ground->heap, ground->uses, surface->vertex_count))
        return false;
    memset(ground->uses.items, 0, surface->vertex_count * sizeof *ground->uses.items);
    uint32_t ends[KARST_PATCH_LIMIT + 1] = {0};
    sort_triangles(ground, surface, ends);
    for (uint32_t patch = 0, first = 0; patch < KARST_PATCH_LIMIT; first = ends[patch++]) {
        uint32_t triangles = ends[patch] - first;
        if (!triangles)
            continue;
        if (!LIST_RESERVE(ground->heap, ground->vertices, (size_t)3 * triangles))
            return false;
        add_patch(ground, surface, ground->order.items + first, triangles);
    }
    return true;
}
