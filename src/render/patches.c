#include "render/patches.h"

#include <stdlib.h>
#include <string.h>

enum { STEP_MASK = (1 << 14) - 1, SKY_BITS = 63 << 11, MIXED_SHIFT = 31 };

/* Rounding may turn a triangle that is seen edge on. */
#define FACING_MARGIN 0.02F
/* A normal this much less steep than 1 in 1 is outside the PROJECTION_BAND of ground.glsl. */
#define EVEN_SLOPE 0.94F

static karst_quad pack_quad(karst_ground_quad quad, const karst_ground_vertex *vertices,
                            uint32_t first_vertex) {
    const karst_ground_vertex *own = vertices + first_vertex;
    uint32_t steps[4], differing = 0;
    for (int i = 1; i < 4; i++) {
        steps[i] = (uint32_t)(quad.corners[i] - quad.corners[0]) & STEP_MASK;
        differing |= own[quad.corners[i]].words[2] ^ own[quad.corners[0]].words[2];
    }
    uint32_t mixed = differing % KARST_MATERIAL_LIMIT != 0;
    return (karst_quad){(first_vertex + quad.corners[0]) | steps[1] << 18,
                        steps[2] | steps[3] << 14 | mixed << MIXED_SHIFT};
}

static bool is_level(karst_ground_vertex vertex) {
    int x = abs((int8_t)(vertex.words[1] >> 16)), z = abs((int8_t)(vertex.words[1] >> 24));
    return (float)max_i32(x, z) < EVEN_SLOPE * (float)(INT8_MAX - x - z);
}

/* Returns how many of its quads are even. */
static uint32_t pack_patch(const karst_ground_mesh *mesh, const karst_ground_patch *patch,
                           karst_quad *texels) {
    uint32_t even_end = patch->first_quad, end = patch->first_quad + patch->quad_count;
    for (uint32_t i = patch->first_quad, rest = end; i < end; i++) {
        karst_quad packed = pack_quad(mesh->quads[i], mesh->vertices, patch->first_vertex);
        bool even = !(packed.high >> MIXED_SHIFT);
        for (int n = 0; even && n < 4; n++)
            even = is_level(mesh->vertices[patch->first_vertex + mesh->quads[i].corners[n]]);
        texels[even ? even_end++ : --rest] = packed;
    }
    return even_end - patch->first_quad;
}

void patches_free(patches *kept) {
    free(kept->list);
    free(kept->even_counts);
}

bool patches_add(patches *kept, arena *store, const karst_ground_mesh *mesh, karst_chunk_pos pos,
                 karst_error *error) {
    if (!mesh->patch_count)
        return true;
    uint32_t count = mesh->quad_count + (mesh->vertex_count * 3 + 1) / 2;
    kept->list = render_allocate(mesh->patch_count, sizeof *kept->list, error);
    kept->even_counts = render_allocate(mesh->patch_count, sizeof *kept->even_counts, error);
    karst_quad *texels =
        kept->list && kept->even_counts ? render_allocate(count, sizeof *texels, error) : NULL;
    if (!texels)
        return false;
    kept->count = mesh->patch_count;
    memcpy(kept->list, mesh->patches, kept->count * sizeof *kept->list);
    for (uint32_t i = 0; i < kept->count; i++)
        kept->even_counts[i] = pack_patch(mesh, &kept->list[i], texels);
    memcpy(texels + mesh->quad_count, mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices);
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        kept->sky_lit |= (mesh->vertices[i].words[2] & SKY_BITS) != 0;
    bool added = arena_add_ground(store, texels, count, mesh->quad_count, pos, &kept->place, error);
    free(texels);
    return added;
}

bool patch_faces_away(const karst_ground_patch *patch, const extent *rays) {
    float least = 0;
    for (int axis = 0; axis < 3; axis++) {
        float low = patch->least_normal[axis] - FACING_MARGIN;
        float high = patch->most_normal[axis] + FACING_MARGIN;
        least += min_f32(min_f32(low * rays->low[axis], low * rays->high[axis]),
                         min_f32(high * rays->low[axis], high * rays->high[axis]));
    }
    return least > 0;
}
