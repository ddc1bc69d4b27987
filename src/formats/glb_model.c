/* A vertex colour can only darken, and it takes a whole face. So what is green all over is painted
 * with the box's brightest biome tint and darkened from there. What is green in part, as the side
 * of grass is, has a picture for each step of tint. */
#include "formats/glb_model.h"

#include "base/memory.h"
#include "formats/cutting.h"
#include "karst/vertices.h"
#include "world/boxes.h"
#include "world/clip.h"
#include "world/world.h"

#include <math.h>
#include <string.h>

enum { TINT_STEP = 12 };

#define GAMMA 2.2F

static const biome_tint NO_TINT = {{TINT_ONE, TINT_ONE, TINT_ONE}};

typedef struct column_tints {
    uint8_t corners[2][2][3]; /* [z][x] */
} column_tints;

typedef struct known_material {
    bool known;
    greenery green;
    karst_look look;
} known_material;

/* Where one of a chunk's vertices was last put. */
typedef struct placement {
    uint32_t part; /* plus one */
    uint32_t index;
} placement;

typedef struct modeller {
    const outlet *out;
    glb_model *model;
    workspace *space;
    cutting cut;
    column_tints *tints; /* as the cutting's columns */
    biome_tint brightest;
    uint8_t darkening[3][UINT8_MAX + 1]; /* from the brightest tint to any other */
    known_material materials[KARST_MATERIAL_LIMIT];

    /* The chunk in hand. */
    const column_tints *tint;
    float corner[3];
    LIST(placement) placed;
    uint64_t last_key; /* plus one */
    uint32_t last_part;
} modeller;

bool glb_check_size(size_t bytes, karst_error *error) {
    return bytes <= KARST_GLB_BYTE_LIMIT ||
           karst_fail(error, KARST_ERROR_INVALID,
                      "the model would be over %d MB; export a smaller box",
                      KARST_GLB_BYTE_LIMIT >> 20);
}

static void find_column_tints(modeller *work, int32_t index) {
    karst_chunk_pos low = karst_chunk_at(work->out->box.min);
    karst_tile_pos pos = {0, low.x - CUTTING_MARGIN + index % work->cut.size.x,
                          low.z - CUTTING_MARGIN + index / work->cut.size.x};
    relief_tint tint;
    generator_tint(work->space->generating, pos, &tint);
    for (int i = 0; i < 12; i++) {
        int z = i / 6, x = i / 3 % 2, channel = i % 3;
        uint8_t value = tint.samples[z * (TINT_SPAN - 1)][x * (TINT_SPAN - 1)][channel];
        work->tints[index].corners[z][x][channel] = value;
        if (value > work->brightest.channels[channel])
            work->brightest.channels[channel] = value;
    }
}

static bool find_tints(modeller *work) {
    int32_t count = work->cut.size.x * work->cut.size.z;
    if (!(work->tints =
              heap_zeroed(world_heap(work->out->world), (size_t)count, sizeof *work->tints)))
        return fail_memory(work->out->error);
    for (int32_t i = 0; i < count; i++)
        find_column_tints(work, i);
    for (int channel = 0; channel < 3; channel++) {
        float brightest = fmaxf(work->brightest.channels[channel], 1);
        for (int value = 0; value <= UINT8_MAX; value++)
            work->darkening[channel][value] =
                (uint8_t)lroundf(UINT8_MAX * powf(fminf((float)value / brightest, 1), GAMMA));
    }
    return true;
}

static uint8_t tint_at(const modeller *work, const karst_vertex *vertex, int channel) {
    float sum = 0.5F;
    float east = clamp_f32(vertex->position[0] / CHUNK_SIZE, 0, 1);
    float south = clamp_f32(vertex->position[2] / CHUNK_SIZE, 0, 1);
    for (int z = 0; z < 2; z++)
        for (int x = 0; x < 2; x++)
            sum += (float)work->tint->corners[z][x][channel] * (x ? east : 1 - east) *
                   (z ? south : 1 - south);
    return (uint8_t)sum;
}

static const known_material *material_of(modeller *work, const karst_vertex *vertex) {
    known_material *material = &work->materials[vertex->material];
    if (!material->known) {
        karst_look look = look_of_material(work->out->appearance, vertex->material);
        *material = (known_material){true, look_greenery(&look), look};
    }
    return material;
}

static biome_tint painted_tint(const modeller *work, greenery green, const karst_vertex *vertex) {
    biome_tint tint = green == GREEN_ALL_OVER ? work->brightest : NO_TINT;
    for (int channel = 0; green == GREEN_IN_PART && channel < 3; channel++) {
        float steps = (float)(tint_at(work, vertex, channel) - TINT_ONE) / TINT_STEP;
        tint.channels[channel] =
            (uint8_t)clamp_f32(TINT_ONE + roundf(steps) * TINT_STEP, 0, UINT8_MAX);
    }
    return tint;
}

/* Turns go into the vertices, so they make no difference. */
static bool look_alike(const glb_part *a, const glb_part *b) {
    return a->look.texels == b->look.texels && a->look.size == b->look.size &&
           memcmp(a->look.tint, b->look.tint, sizeof a->look.tint) == 0 &&
           memcmp(&a->biome, &b->biome, sizeof a->biome) == 0 && a->pass == b->pass &&
           a->colored == b->colored && a->look.glows == b->look.glows &&
           a->look.liquid == b->look.liquid;
}

/* Sets `last_part` to that of the triangle that starts at this vertex. */
static bool find_part(modeller *work, const karst_vertex *vertex, karst_pass pass) {
    const known_material *material = material_of(work, vertex);
    biome_tint biome = painted_tint(work, material->green, vertex);
    uint64_t key = (uint64_t)vertex->material * KARST_PASS_COUNT + pass;
    for (int channel = 0; channel < 3; channel++)
        key = key << 8 | biome.channels[channel];
    if (work->last_key == key + 1)
        return true;
    glb_part wanted = {.look = material->look,
                       .pass = pass,
                       .biome = biome,
                       .colored = material->green == GREEN_ALL_OVER,
                       .low = {INFINITY, INFINITY, INFINITY},
                       .high = {-INFINITY, -INFINITY, -INFINITY}};
    glb_model *model = work->model;
    uint32_t part = 0;
    while (part < model->parts.count && !look_alike(&model->parts.items[part], &wanted))
        part++;
    work->last_key = key + 1;
    work->last_part = part;
    return part < model->parts.count ||
           LIST_PUSH(world_heap(work->out->world), model->parts, wanted);
}

static bool add_vertex(modeller *work, glb_part *part, const karst_vertex *vertex) {
    glb_vertex made = {.uv = {vertex->uv[0], vertex->uv[1]}, .color[3] = UINT8_MAX};
    for (int axis = 0; axis < 3; axis++) {
        float at = made.position[axis] = work->corner[axis] + vertex->position[axis];
        made.normal[axis] = vertex->normal[axis];
        part->low[axis] = at < part->low[axis] ? at : part->low[axis];
        part->high[axis] = at > part->high[axis] ? at : part->high[axis];
    }
    for (int turn = material_of(work, vertex)->look.turns % 4; turn > 0; turn--)
        memcpy(made.uv, (float[]){made.uv[1], 1 - made.uv[0]}, sizeof made.uv);
    for (int channel = 0; part->colored && channel < 3; channel++)
        made.color[channel] = work->darkening[channel][tint_at(work, vertex, channel)];
    if (!LIST_RESERVE(world_heap(work->out->world), part->vertices, sizeof made))
        return false;
    memcpy(&part->vertices.items[part->vertices.count], &made, sizeof made);
    part->vertices.count += glb_vertex_size(part);
    work->model->bytes += glb_vertex_size(part);
    return true;
}

static bool add_triangle(modeller *work, const karst_vertex *vertices, const uint32_t corners[3],
                         karst_pass pass) {
    if (!find_part(work, &vertices[corners[0]], pass))
        return false;
    glb_part *part = &work->model->parts.items[work->last_part];
    if (!LIST_RESERVE(world_heap(work->out->world), part->indices, 3))
        return false;
    for (int i = 0; i < 3; i++) {
        placement *placed = &work->placed.items[corners[i]];
        if (placed->part != work->last_part + 1) {
            if (!add_vertex(work, part, &vertices[corners[i]]))
                return false;
            *placed = (placement){work->last_part + 1, part->vertex_count++};
        }
        part->indices.items[part->indices.count++] = placed->index;
    }
    work->model->bytes += 3 * sizeof *corners;
    return true;
}

static bool add_triangles(modeller *work, const karst_triangles *all) {
    if (!LIST_RESERVE(world_heap(work->out->world), work->placed, all->vertex_count + 1))
        return false;
    memset(work->placed.items, 0, all->vertex_count * sizeof(placement));
    for (karst_pass pass = 0; pass < KARST_PASS_COUNT; pass++)
        for (uint32_t i = all->starts[pass]; i < all->starts[pass + 1]; i += 3)
            if (!add_triangle(work, all->vertices, &all->indices[i], pass))
                return false;
    return true;
}

/* From the middle of the box's underside. */
static void find_corner(modeller *work, karst_chunk_pos pos) {
    const int32_t margin = CUTTING_MARGIN * CHUNK_SIZE;
    karst_box box = work->out->clip->box;
    karst_pos corner = pos_minus(chunk_box(pos).min, box.min), size = box_size(box);
    work->corner[0] = (float)(corner.x - margin) - (float)size.x / 2;
    work->corner[1] = (float)(corner.y - margin);
    work->corner[2] = (float)(corner.z - margin) - (float)size.z / 2;
}

static bool add_chunk(void *context, karst_chunk_pos pos, const karst_triangles *triangles) {
    modeller *work = context;
    work->tint = &work->tints[pos.z * work->cut.size.x + pos.x];
    find_corner(work, pos);
    return add_triangles(work, triangles) ? glb_check_size(work->model->bytes, work->out->error)
                                          : fail_memory(work->out->error);
}

bool glb_model_make(glb_model *model, const outlet *out) {
    modeller *work = heap_zeroed(world_heap(out->world), 1, sizeof *work);
    if (!work || !(work->space = workspace_borrow(&out->world->workspaces))) {
        karst_free(work);
        return fail_memory(out->error);
    }
    work->out = out;
    work->model = model;
    bool made = cutting_make(&work->cut, out->clip, out->world, out->error) && find_tints(work) &&
                cutting_mesh(&work->cut, out->world, add_chunk, work, out->error);
    workspace_return(&out->world->workspaces, work->space);
    cutting_free(&work->cut);
    karst_free(work->tints);
    karst_free(work->placed.items);
    karst_free(work);
    return made;
}

void glb_model_free(glb_model *model) {
    for (size_t i = 0; i < model->parts.count; i++) {
        karst_free(model->parts.items[i].vertices.items);
        karst_free(model->parts.items[i].indices.items);
    }
    karst_free(model->parts.items);
}
