/* The vertices of smooth ground: their shading, and how strong each one's material is. */
#include "mesh/ground.h"

#include <string.h>

static bool is_seam(int32_t position) {
    return position % (CHUNK_SIZE * KARST_SMOOTH_STEPS) == 0;
}

static void count_company(ground_work *ground, const karst_smooth_mesh *surface) {
    const karst_ground_vertex *shaded = ground->shaded.items;
    vertex_company *company = ground->company.items;
    memset(company, 0, surface->vertex_count * sizeof *company);
    for (size_t triangle = 0; triangle < surface->triangle_count; triangle++) {
        const uint32_t *at = &surface->indices[triangle * 3];
        for (int i = 0; i < 3; i++) {
            uint32_t differing = shaded[at[i]].words[2] ^ shaded[at[(i + 1) % 3]].words[2];
            company[at[i]].all++;
            if (differing % KARST_MATERIAL_LIMIT)
                company[at[i]].strangers++;
        }
    }
}

/* A vertex that juts into another material is weak, but one that is nearly alone there, as in ore,
 * would vanish. On a seam its company is not known, and it counts as on a straight border. */
static uint32_t weakness_of(const karst_smooth_vertex *vertex, vertex_company company) {
    static const uint8_t BY_TWELFTHS[] = {0, 0, 0, 1, 1, 2, 2, 3, 3, 1, 0, 0, 0};
    const uint16_t *at = vertex->position;
    if (is_seam(at[AXIS_X]) || is_seam(at[AXIS_Y]) || is_seam(at[AXIS_Z]))
        return 1;
    return company.strangers ? BY_TWELFTHS[12 * company.strangers / company.all] : 0;
}

bool ground_shade_vertices(mesher *work, const karst_smooth_mesh *surface) {
    ground_work *ground = work->ground;
    if (!LIST_RESERVE(work->heap, ground->shaded, surface->vertex_count) ||
        !LIST_RESERVE(work->heap, ground->company, surface->vertex_count))
        return false;
    work->kernel->shade_ground(work, surface);
    count_company(ground, surface);
    for (uint32_t i = 0; i < surface->vertex_count; i++)
        ground->shaded.items[i].words[1] |=
            weakness_of(&surface->vertices[i], ground->company.items[i]) << 14;
    return true;
}
