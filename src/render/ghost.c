#include "render/ghost.h"

#include <stdlib.h>

#include "karst/volume.h"
#include "render/memory.h"

enum { QUAD_LIMIT = 150000, QUAD_VERTICES = 6 };

typedef struct gathering {
    const pack_material *materials;
    const karst_model_quad *models;
    karst_pos origin; /* of the chunk at hand */
    scratch room;
    uint32_t count;
} gathering;

typedef struct outline {
    vec3 corners[4]; /* anticlockwise from the front */
    vec2 uv[4];
    int face;
} outline;

static outline cube_outline(karst_quad quad, int face, const vec3 cell) {
    /* On these faces, u and then v would go round clockwise. */
    static const bool MIRRORED[KARST_FACE_COUNT] = {false, true, false, true, true, false};
    int axis = face / 2, u = axis == 0 ? 2 : 0, v = axis == 1 ? 2 : 1;
    float size[2] = {(float)(quad.low >> 15 & 31) + 1, (float)(quad.high & 31) + 1};
    outline made = {.face = face};
    for (int i = 0; i < 4; i++) {
        int along[2] = {(i ^ i >> 1) & 1, i >> 1};
        float *corner = made.corners[i];
        corner[axis] = cell[axis] + (float)(face & 1);
        corner[u] = cell[u] + size[0] * (float)along[MIRRORED[face]];
        corner[v] = cell[v] + size[1] * (float)along[!MIRRORED[face]];
        made.uv[i][0] = MIRRORED[face] && axis != 1 ? -corner[u] : corner[u];
        made.uv[i][1] = face == KARST_FACE_UP ? corner[v] : -corner[v];
    }
    return made;
}

static outline model_outline(const karst_model_quad *model, const vec3 cell) {
    outline made = {.face = (int)model->face};
    for (int i = 0; i < 4; i++) {
        for (int axis = 0; axis < 3; axis++)
            made.corners[i][axis] = cell[axis] + model->corners[i][axis];
        made.uv[i][0] = model->uv[i][0];
        made.uv[i][1] = model->uv[i][1];
    }
    return made;
}

static ghost_vertex vertex_of(const outline *shape, int corner, const pack_material *material) {
    static const float SHADES[] = {0.7F, 0.7F, 0.55F, 1, 0.84F, 0.84F, [KARST_TWO_SIDED] = 1};
    const float *at = shape->corners[corner];
    ghost_vertex made = {{at[0], at[1], at[2]},
                         {shape->uv[corner][0], shape->uv[corner][1], material->layer},
                         .color[3] = UINT8_MAX};
    for (int turn = 0; turn < material->turns; turn++) {
        float u = made.texel[0];
        made.texel[0] = made.texel[1];
        made.texel[1] = 1 - u;
    }
    for (int channel = 0; channel < 3; channel++)
        made.color[channel] = (uint8_t)((float)material->tint[channel] * SHADES[shape->face]);
    return made;
}

/* There must be room for two quads. */
static void add_quad(gathering *all, ghost_vertex *vertices, karst_quad quad, uint32_t model) {
    static const int ORDER[] = {0, 1, 2, 0, 2, 3, 0, 2, 1, 0, 3, 2};
    int face = (int)(quad.high >> 5 & 7);
    bool modelled = model || face >= KARST_FACE_COUNT;
    if (face == KARST_SKY_LIT_MODEL)
        model = quad.high >> 16;
    vec3 cell = {(float)(all->origin.x + (int32_t)(quad.low & 31)),
                 (float)(all->origin.y + (int32_t)(quad.low >> 10 & 31)),
                 (float)(all->origin.z + (int32_t)(quad.low >> 5 & 31))};
    outline shape =
        modelled ? model_outline(&all->models[model], cell) : cube_outline(quad, face, cell);
    for (int i = 0; i < (shape.face == KARST_TWO_SIDED ? 2 : 1) * QUAD_VERTICES; i++)
        vertices[all->count++] =
            vertex_of(&shape, ORDER[i], &all->materials[quad.low >> 20 & 2047]);
}

static bool add_mesh(gathering *all, const karst_mesh *mesh, karst_error *error) {
    uint32_t narrow = mesh->starts[KARST_GROUP_COUNT], wide = mesh->wide_starts[KARST_GROUP_COUNT];
    size_t most = all->count + (size_t)(narrow + wide) * 2 * QUAD_VERTICES;
    if (narrow == 0 && wide == 0)
        return true;
    ghost_vertex *vertices = scratch_reserve(&all->room, most * sizeof *vertices, error);
    if (!vertices)
        return false;
    for (uint32_t i = 0; i < narrow; i++)
        add_quad(all, vertices, mesh->quads[i], 0);
    for (uint32_t i = 0; i < wide; i++) {
        const karst_wide_quad *next = &mesh->wide_quads[i];
        bool lowered = next->quad.low >> 31;
        add_quad(all, vertices, next->quad, lowered ? 0 : next->shape);
    }
    return true;
}

static bool add_volume(gathering *all, const karst_volume *volume, karst_pos low,
                       karst_error *error) {
    karst_mesher *work = karst_mesher_create(NULL, KARST_SIMD_BEST, error);
    karst_chunk_pos chunks = karst_volume_chunks(volume);
    bool ok = work != NULL;
    for (int32_t i = chunks.x * chunks.y * chunks.z;
         ok && i-- > 0 && all->count < QUAD_LIMIT * QUAD_VERTICES;) {
        karst_chunk_pos pos = {i % chunks.x, i / chunks.x / chunks.z, i / chunks.x % chunks.z};
        all->origin =
            (karst_pos){pos.x * KARST_CHUNK_SIZE - low.x, pos.y * KARST_CHUNK_SIZE - low.y,
                        pos.z * KARST_CHUNK_SIZE - low.z};
        karst_mesh *mesh = karst_volume_mesh(volume, work, pos, NULL, error);
        ok = mesh && add_mesh(all, mesh, error);
        karst_free(mesh);
    }
    karst_mesher_destroy(work);
    return ok;
}

bool ghost_build(ghost *shown, gpu *device, const pack_set *packs, const karst_clip *clip,
                 karst_error *error) {
    shown->vertex_count = 0;
    if (!shown->vertices && !(shown->vertices = gpu_buffer_create(device, error)))
        return false;
    size_t count;
    gathering all = {.materials = pack_materials(packs, &count),
                     .models = karst_blocks_models(karst_clip_blocks(clip), &count)};
    karst_pos low;
    karst_volume *volume = karst_volume_of_clip(clip, &low, error);
    bool ok = volume && add_volume(&all, volume, low, error);
    if (ok && all.count > 0) {
        gpu_buffer_write(shown->vertices, all.room.bytes, all.count * sizeof(ghost_vertex));
        shown->vertex_count = all.count;
    }
    karst_volume_destroy(volume);
    free(all.room.bytes);
    return ok;
}

void ghost_free(ghost *shown) {
    gpu_buffer_destroy(shown->vertices);
}
