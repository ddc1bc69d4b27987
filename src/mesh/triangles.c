/* Decodes the quads that karst/mesh.h describes into ordinary vertices. */
#include "mesh/triangles.h"

#include "base/error.h"
#include "base/memory.h"
#include "mesh/decoding.h"
#include "voxel/blocks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A model's picture is set in by this share, or its edges would wrap around. */
#define HAIR (1.0F / 1024)

/* Corner i of a quad lies at u = i & 1, v = i >> 1; these go round it. */
static const uint32_t ROUND[CORNERS] = {0, 1, 3, 2};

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
    area_normal(model->corners[0], model->corners[1], model->corners[2], normal);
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
    size_t ground_corners = ground_count_corners(&mesh->ground), model_count = 0;
    /* At worst every quad has two sides, and the ground shares no vertex. */
    karst_triangles *made = triangles_allocate(blocks->heap, quads * CORNERS + ground_corners,
                                               quads * 12 + ground_corners);
    if (!made) {
        fail_memory(error);
        return NULL;
    }
    ground_add_triangles(made, &mesh->ground);
    for (int pass = 0; pass < KARST_PASS_COUNT; pass++)
        add_pass(made, mesh, pass, karst_blocks_models(blocks, &model_count));
    return made;
}

void karst_triangles_destroy(karst_triangles *triangles) {
    karst_free(triangles);
}
