/* Decodes what karst/mesh.h describes. */
#include "mesh/triangles.h"

#include "base/error.h"
#include "base/memory.h"
#include "voxel/blocks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    CORNERS = 4,
    LEVEL_STEP = UINT8_MAX / KARST_LIGHT_MAX,
    PATCH_VERTEX_LIMIT = 4096,
    EDGE_STEPS = 16
};

/* A model's picture is set in by this share, or its edges would wrap around. */
#define HAIR (1.0F / 1024)

/* Corner i of a quad lies at u = i & 1, v = i >> 1; these go round it. */
static const uint32_t ROUND[CORNERS] = {0, 1, 3, 2};
static const int U_AXES[3] = {2, 0, 0}, V_AXES[3] = {1, 2, 1};

/* On these, u then v runs clockwise. */
static bool is_mirrored(karst_face face) {
    return face == KARST_FACE_EAST || face == KARST_FACE_UP || face == KARST_FACE_NORTH;
}

/* Upright and not mirrored, to one who looks at that side. */
static void project(karst_vertex *vertex, karst_face face) {
    float u = vertex->position[U_AXES[face / 2]], v = vertex->position[V_AXES[face / 2]];
    vertex->uv[0] = face != KARST_FACE_UP && is_mirrored(face) ? -u : u;
    vertex->uv[1] = face == KARST_FACE_UP ? v : -v;
}

/* The normal of three corners, at twice the length of their area. */
static void cross(const float *a, const float *b, const float *c, float normal[3]) {
    for (int axis = 0; axis < 3; axis++) {
        int i = (axis + 1) % 3, j = (axis + 2) % 3;
        normal[axis] = (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]);
    }
}

static void add_triangle(karst_triangles *made, uint32_t a, uint32_t b, uint32_t c) {
    memcpy(&made->indices[made->index_count], (uint32_t[]){a, b, c}, 3 * sizeof a);
    made->index_count += 3;
}

/* Gives a narrow quad the fields that it implies. */
static karst_wide_quad widened(karst_quad quad) {
    karst_wide_quad wide = {.quad = quad};
    uint32_t face = quad.high >> 5 & 7;
    if (face == KARST_SKY_LIT_MODEL) {
        wide.shape = (uint16_t)(quad.high >> 16);
        wide.quad.high = (quad.high & 7) << 5 | 0xff00 | (quad.high >> 8 & 15) * 0x11110000;
    } else if (quad.low >> 31 && face != KARST_FACE_DOWN) {
        wide.shape = KARST_FLUID_DROP * (face == KARST_FACE_UP ? 0x1111 : 0x1100);
    }
    return wide;
}

/* At the lowest corner of its cell. */
static karst_vertex shaded_corner(const karst_wide_quad *wide, uint32_t corner) {
    uint32_t low = wide->quad.low, high = wide->quad.high;
    karst_vertex made = {
        .position = {(float)(low & 31), (float)(low >> 10 & 31), (float)(low >> 5 & 31)},
        .light = {(uint8_t)((high >> (16 + 4 * corner) & 15) * LEVEL_STEP)},
        .material = (uint16_t)((low >> 20) % KARST_MATERIAL_LIMIT),
        .openness = (uint8_t)((high >> (8 + 2 * corner) & 3) * (UINT8_MAX / 3)),
    };
    for (int colour = 0; colour < 3; colour++)
        made.light[KARST_CHANNEL_RED + colour] =
            (uint8_t)((wide->lamp[colour] >> 4 * corner & 15) * LEVEL_STEP);
    return made;
}

static karst_vertex face_corner(const karst_wide_quad *wide, uint32_t turn) {
    uint32_t low = wide->quad.low, high = wide->quad.high;
    karst_face face = (karst_face)(high >> 5 & 7);
    uint32_t corner = ROUND[is_mirrored(face) ? -turn % CORNERS : turn], axis = face / 2;
    karst_vertex made = shaded_corner(wide, corner);
    made.position[axis] += (float)(face % 2);
    made.position[U_AXES[axis]] += (float)((corner & 1) * ((low >> 15 & 31) + 1));
    made.position[V_AXES[axis]] += (float)((corner >> 1) * ((high & 31) + 1));
    made.position[1] -= (float)(wide->shape >> 4 * corner & 15) / 16;
    made.normal[axis] = face % 2 ? 1 : -1;
    project(&made, face);
    return made;
}

static karst_vertex model_corner(const karst_wide_quad *wide, const karst_model_quad *model,
                                 uint32_t turn) {
    karst_vertex made = shaded_corner(wide, ROUND[turn]);
    int lift = (int)((wide->quad.low >> 15 & 31) ^ 16) - 16;
    made.position[1] += (float)lift / 16;
    float normal[3];
    cross(model->corners[0], model->corners[1], model->corners[2], normal);
    float length = sqrtf(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    bool upward = model->face == KARST_TWO_SIDED || length < 1e-9F;
    for (int axis = 0; axis < 3; axis++) {
        made.position[axis] += model->corners[turn][axis];
        made.normal[axis] = upward ? (float)(axis == 1) : normal[axis] / length;
    }
    for (int axis = 0; axis < 2; axis++)
        made.uv[axis] = model->uv[turn][axis] * (1 - HAIR) + model->uv[turn ^ 2][axis] * HAIR;
    return made;
}

static int brightness(const karst_vertex *corner) {
    return corner->openness + corner->light[KARST_CHANNEL_SKY] + corner->light[KARST_CHANNEL_GREEN];
}

static void add_quad(karst_triangles *made, karst_wide_quad wide, const karst_model_quad *models) {
    const karst_model_quad *model =
        wide.shape && !(wide.quad.low >> 31) ? &models[wide.shape] : NULL;
    uint32_t first = made->vertex_count, at[CORNERS];
    karst_vertex *corners = &made->vertices[first];
    made->vertex_count += CORNERS;
    for (uint32_t turn = 0; turn < CORNERS; turn++)
        corners[turn] = model ? model_corner(&wide, model, turn) : face_corner(&wide, turn);
    /* Splitting between the corners that differ least keeps a lone dark one round. */
    bool other_way = abs(brightness(&corners[0]) - brightness(&corners[2])) >
                     abs(brightness(&corners[1]) - brightness(&corners[3]));
    for (uint32_t turn = 0; turn < CORNERS; turn++)
        at[turn] = first + (turn + other_way) % CORNERS;
    for (int half = 1; half <= 2; half++) {
        add_triangle(made, at[0], at[half], at[half + 1]);
        if (model && model->face == KARST_TWO_SIDED)
            add_triangle(made, at[0], at[half + 1], at[half]);
    }
}

typedef struct ground_corner {
    karst_vertex vertex;
    float weight;
    uint32_t *copy; /* the last copy made of it, plus one; NULL if it is not shared */
} ground_corner;

static ground_corner unpacked(karst_ground_vertex packed, uint32_t *copy) {
    karst_ground_point point = karst_ground_unpack(packed);
    karst_vertex made = {
        .position = {(float)point.position.x, (float)point.position.y, (float)point.position.z},
        .normal = {(float)point.normal.x, (float)point.normal.y, (float)point.normal.z},
        .material = (uint16_t)point.material,
        .openness = (uint8_t)(point.openness * UINT8_MAX),
    };
    for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++)
        made.light[channel] = (uint8_t)(point.light[channel] * LEVEL_STEP);
    return (ground_corner){made, point.weight, copy};
}

static float mix(float a, float b, float share) {
    return a * (1 - share) + b * share;
}

/* Where two corners' materials are equally strong. Whole steps keep the sums exact, so the
 * triangles on both sides of the edge agree. */
static ground_corner border_between(const ground_corner *a, const ground_corner *b) {
    const karst_vertex *from = &a->vertex, *to = &b->vertex;
    float share = roundf(EDGE_STEPS * a->weight / (a->weight + b->weight)) / EDGE_STEPS, square = 0;
    karst_vertex made = {.openness = (uint8_t)mix(from->openness, to->openness, share)};
    for (int axis = 0; axis < 3; axis++) {
        made.position[axis] = mix(from->position[axis], to->position[axis], share);
        made.normal[axis] = mix(from->normal[axis], to->normal[axis], share);
        square += made.normal[axis] * made.normal[axis];
    }
    for (int axis = 0; axis < 3; axis++)
        made.normal[axis] = square > 1e-6F ? made.normal[axis] / sqrtf(square) : from->normal[axis];
    for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++)
        made.light[channel] = (uint8_t)mix(from->light[channel], to->light[channel], share);
    return (ground_corner){.vertex = made};
}

static karst_face nearest_face(const ground_corner corners[3]) {
    float normal[3];
    cross(corners[0].vertex.position, corners[1].vertex.position, corners[2].vertex.position,
          normal);
    int axis = fabsf(normal[0]) > fabsf(normal[2]) ? 0 : 2;
    axis = fabsf(normal[1]) >= fabsf(normal[axis]) ? 1 : axis;
    return (karst_face)(axis * 2 + (normal[axis] > 0));
}

static void add_ground_corner(karst_triangles *made, const ground_corner *corner, uint16_t material,
                              karst_face face) {
    karst_vertex vertex = corner->vertex;
    vertex.material = material;
    project(&vertex, face);
    uint32_t unshared = 0, *copy = corner->copy ? corner->copy : &unshared;
    const karst_vertex *old = *copy ? &made->vertices[*copy - 1] : NULL;
    if (!old || old->uv[0] != vertex.uv[0] || old->uv[1] != vertex.uv[1]) {
        made->vertices[made->vertex_count] = vertex;
        *copy = ++made->vertex_count;
    }
    made->indices[made->index_count++] = *copy - 1;
}

/* Each material gets the part that is nearest its corners. Where three meet, the first also gets
 * the middle. */
static void add_ground_triangle(karst_triangles *made, const ground_corner corners[3]) {
    karst_face face = nearest_face(corners);
    ground_corner rim[6];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        rim[count++] = corners[i];
        if (corners[i].vertex.material != corners[(i + 1) % 3].vertex.material)
            rim[count++] = border_between(&corners[i], &corners[(i + 1) % 3]);
    }
    ground_corner rest[6];
    int left = 0, owner = 0;
    for (int i = 0; i < count; i++) {
        int before = (i + count - 1) % count, after = (i + 1) % count;
        bool alone = rim[i].copy && !rim[before].copy && !rim[after].copy;
        for (int k = 0; alone && k < 3; k++)
            add_ground_corner(made, &rim[(before + k) % count], rim[i].vertex.material, face);
        if (!alone)
            rest[left++] = rim[i];
        owner = rim[i].copy && !alone ? i : owner;
    }
    for (int i = 2; i < left; i++)
        for (int k = 0; k < 3; k++)
            add_ground_corner(made, &rest[k ? i - 2 + k : 0], rim[owner].vertex.material, face);
}

/* Cutting makes at most four triangles of one. */
static size_t most_ground_corners(const karst_ground_mesh *ground) {
    size_t count = 0;
    for (uint32_t i = 0; i < ground->patch_count; i++) {
        const karst_ground_patch *patch = &ground->patches[i];
        const karst_ground_vertex *vertices = &ground->vertices[patch->first_vertex];
        for (uint32_t quad = 0; quad < patch->quad_count; quad++) {
            const uint16_t *at = ground->quads[patch->first_quad + quad].corners;
            uint32_t differing = 0;
            for (int k = 1; k < CORNERS; k++)
                differing |= vertices[at[0]].words[2] ^ vertices[at[k]].words[2];
            count += differing % KARST_MATERIAL_LIMIT ? 4 * 6 : 6;
        }
    }
    return count;
}

static void add_ground(karst_triangles *made, const karst_ground_mesh *ground) {
    for (uint32_t i = 0; i < ground->patch_count; i++) {
        const karst_ground_patch *patch = &ground->patches[i];
        uint32_t latest[PATCH_VERTEX_LIMIT] = {0};
        for (uint32_t quad = 0; quad < patch->quad_count; quad++) {
            const uint16_t *at = ground->quads[patch->first_quad + quad].corners;
            for (int half = 1; half <= 2 && at[half] != at[half + 1]; half++) {
                ground_corner corners[3];
                for (int k = 0; k < 3; k++) {
                    uint16_t number = at[k ? half - 1 + k : 0];
                    corners[k] =
                        unpacked(ground->vertices[patch->first_vertex + number], &latest[number]);
                }
                add_ground_triangle(made, corners);
            }
        }
    }
}

static void add_pass(karst_triangles *made, const karst_mesh *mesh, int pass,
                     const karst_model_quad *models) {
    int first = pass * KARST_FACING_COUNT, end = first + KARST_FACING_COUNT;
    for (uint32_t i = mesh->starts[first]; i < mesh->starts[end]; i++)
        add_quad(made, widened(mesh->quads[i]), models);
    for (uint32_t i = mesh->wide_starts[first]; i < mesh->wide_starts[end]; i++)
        add_quad(made, mesh->wide_quads[i], models);
    made->starts[pass + 1] = made->index_count;
}

karst_triangles *triangles_allocate(const karst_allocator *heap, size_t vertex_count,
                                    size_t index_count) {
    karst_triangles *made = heap_allocate(heap, sizeof *made + vertex_count * sizeof(karst_vertex) +
                                                    index_count * sizeof(uint32_t));
    if (!made)
        return NULL;
    karst_vertex *vertices = (karst_vertex *)(made + 1);
    *made =
        (karst_triangles){.vertices = vertices, .indices = (uint32_t *)(vertices + vertex_count)};
    return made;
}

karst_triangles *karst_mesh_triangles(const karst_mesh *mesh, const karst_blocks *blocks,
                                      karst_error *error) {
    size_t quads = (size_t)mesh->starts[KARST_GROUP_COUNT] + mesh->wide_starts[KARST_GROUP_COUNT];
    size_t ground_corners = most_ground_corners(&mesh->ground), model_count = 0;
    /* At worst every quad has two sides, and the ground shares no vertex. */
    karst_triangles *made = triangles_allocate(blocks->heap, quads * CORNERS + ground_corners,
                                               quads * 12 + ground_corners);
    if (!made) {
        fail_memory(error);
        return NULL;
    }
    add_ground(made, &mesh->ground);
    for (int pass = 0; pass < KARST_PASS_COUNT; pass++)
        add_pass(made, mesh, pass, karst_blocks_models(blocks, &model_count));
    return made;
}

void karst_triangles_destroy(karst_triangles *triangles) {
    karst_free(triangles);
}
