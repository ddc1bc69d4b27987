#include "render/patches.h"

#include <stdlib.h>
#include <string.h>

enum { STEP_MASK = (1 << 14) - 1, SKY_BITS = 63 << 11 };

/* Rounding may turn a triangle that is seen edge on. */
#define FACING_MARGIN 0.02F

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
                        steps[2] | steps[3] << 14 | mixed << 31};
}

bool patches_add(patches *kept, arena *store, const karst_ground_mesh *mesh, karst_chunk_pos pos,
                 karst_error *error) {
    if (!mesh->patch_count)
        return true;
    uint32_t count = mesh->quad_count + (mesh->vertex_count * 3 + 1) / 2;
    kept->list = render_allocate(mesh->patch_count, sizeof *kept->list, error);
    karst_quad *texels = kept->list ? render_allocate(count, sizeof *texels, error) : NULL;
    if (!texels)
        return false;
    kept->count = mesh->patch_count;
    memcpy(kept->list, mesh->patches, kept->count * sizeof *kept->list);
    for (const karst_ground_patch *patch = kept->list; patch < kept->list + kept->count; patch++)
        for (uint32_t i = patch->first_quad; i < patch->first_quad + patch->quad_count; i++)
            texels[i] = pack_quad(mesh->quads[i], mesh->vertices, patch->first_vertex);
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
