/* Decodes smooth ground into ordinary vertices, cutting each triangle where its materials meet. */
#include "karst/smooth.h"
#include "mesh/decoding.h"

#include <math.h>

enum { PATCH_VERTEX_LIMIT = 4096, EDGE_STEPS = 16 };

typedef struct ground_corner {
    karst_vertex vertex;
    float weight;
    uint32_t *copy; /* the last copy made of it, plus one; NULL if it is not shared */
} ground_corner;

karst_ground_point karst_ground_unpack(karst_ground_vertex vertex) {
    const uint32_t *words = vertex.words;
    static const float WEIGHTS[] = {1, 0.6F, 0.36F, 0.216F};
    const double step = 1.0 / KARST_GROUND_STEPS;
    karst_smooth_vertex packed = {.normal = {(int8_t)(words[1] >> 16), (int8_t)(words[1] >> 24)}};
    karst_ground_point made = {
        .position = {(words[0] & 16383) * step, (words[1] & 16383) * step,
                     (words[0] >> 14 & 16383) * step},
        .normal = karst_smooth_normal(&packed),
        .material = words[2] % KARST_MATERIAL_LIMIT,
        .weight = WEIGHTS[words[1] >> 14 & 3],
        .openness = (float)(words[0] >> 28) / 15,
        .light = {(float)(words[2] >> 11 & 63) / 4},
    };
    for (int colour = 0; colour < 3; colour++)
        made.light[KARST_CHANNEL_RED + colour] = (float)(words[2] >> (17 + 5 * colour) & 31) / 2;
    return made;
}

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
    area_normal(corners[0].vertex.position, corners[1].vertex.position, corners[2].vertex.position,
                normal);
    int axis = fabsf(normal[0]) > fabsf(normal[2]) ? 0 : 2;
    axis = fabsf(normal[1]) >= fabsf(normal[axis]) ? 1 : axis;
    return (karst_face)(axis * 2 + (normal[axis] > 0));
}

static void add_corner(karst_triangles *made, const ground_corner *corner, uint16_t material,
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
static void add_triangle(karst_triangles *made, const ground_corner corners[3]) {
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
            add_corner(made, &rim[(before + k) % count], rim[i].vertex.material, face);
        if (!alone)
            rest[left++] = rim[i];
        owner = rim[i].copy && !alone ? i : owner;
    }
    for (int i = 2; i < left; i++)
        for (int k = 0; k < 3; k++)
            add_corner(made, &rest[k ? i - 2 + k : 0], rim[owner].vertex.material, face);
}

/* Cutting makes at most four triangles of one. */
size_t ground_count_corners(const karst_ground_mesh *ground) {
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

void ground_add_triangles(karst_triangles *made, const karst_ground_mesh *ground) {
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
                add_triangle(made, corners);
            }
        }
    }
}
