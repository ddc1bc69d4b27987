#include "base/memory.h"
#include "common/faces.h"
#include "mesh/far_faces.h"

#include <stdlib.h>
#include <string.h>

far_mesher *far_mesher_create(const karst_allocator *heap) {
    far_mesher *work = heap_zeroed(heap, 1, sizeof *work);
    if (work)
        work->land.heap = heap;
    return work;
}

void far_mesher_destroy(far_mesher *work) {
    if (!work)
        return;
    for (int group = 0; group < KARST_FAR_GROUP_COUNT; group++) {
        karst_free(work->groups[group].items);
        karst_free(work->land.groups[group].items);
    }
    karst_free(work->land.vertices.items);
    karst_free(work);
}

/* Depths in steps that widen, so that open sea merges into few quads. */
static uint8_t depth_class(int32_t depth) {
    static const uint8_t classes[] = {1, 1, 2, 3, 4, 4, 7, 7, 7, 11, 11, 11, 11, 11};
    return depth < (int32_t)LENGTH(classes) ? classes[depth] : depth < 24 ? 18 : 32;
}

/* What is built is shaded by the way that it faces, not by the land around it. */
static const uint8_t BUILT_LIES[KARST_FACE_COUNT] = {0x8f, 0x81, 0x88, 0x88, 0xf8, 0x18};

far_look far_look_of(const far_mesher *work, const pillar *cell, uint32_t index, karst_block block,
                     karst_face face) {
    const slab *layer = &cell->slabs[index];
    far_look look = {.material = far_material(work, block, face), .kind = KARST_FAR_GROUND};
    for (uint32_t above = 0; above < index; above++)
        look.covered |= cell->slabs[above].bottom > cell->slabs[above + 1].top;
    if (far_is_fluid(work, layer)) {
        look.kind = KARST_FAR_FLUID;
        look.detail = depth_class(layer->top - layer->bottom);
    } else if (layer->built) {
        look.detail = BUILT_LIES[face];
    }
    return look;
}

/* n + 8 for the n whose n * |n| / 16 is nearest the slope. */
static uint32_t slope_code(int32_t rise, int32_t run) {
    int32_t size = 0;
    while (size < 7 && abs(rise) * 64 > (2 * size + 1) * (2 * size + 1) * run)
        size++;
    return (uint32_t)(8 + (rise < 0 ? -size : size));
}

/* A pit or a building says nothing of how the land beside it lies. */
enum { HEIGHT_UNKNOWN = -1 };

static int32_t rise_between(int32_t from, int32_t to) {
    return from == HEIGHT_UNKNOWN || to == HEIGHT_UNKNOWN ? 0 : to - from;
}

/* Measured across the quad, through its middle. */
static uint32_t lie_of_land(const far_mesher *work, const far_face *quad) {
    int axis = (int)quad->face / 2;
    int32_t along_x = axis == 0 ? 1 : quad->width;
    int32_t along_z = axis == 0 ? quad->width : axis == 1 ? quad->height : 1;
    int32_t x = quad->x + along_x / 2 + 1, z = quad->z + along_z / 2 + 1;
    int32_t level = work->shape->pos.level;
    int32_t east = rise_between(work->heights[z][quad->x], work->heights[z][quad->x + along_x + 1]);
    int32_t south =
        rise_between(work->heights[quad->z][x], work->heights[quad->z + along_z + 1][x]);
    return slope_code(east, (along_x + 1) << level) | slope_code(south, (along_z + 1) << level)
                                                          << 4;
}

void far_emit(far_mesher *work, far_face quad, bool skirt) {
    far_look look = quad.look;
    uint32_t detail =
        look.kind == KARST_FAR_GROUND && !look.detail ? lie_of_land(work, &quad) : look.detail;
    uint32_t low = (uint32_t)(quad.x | quad.z << 5 | (quad.width - 1) << 10 | look.material << 15) |
                   (uint32_t)quad.face << 26 | (uint32_t)look.kind << 29 |
                   (uint32_t)look.covered << 31;
    uint32_t group = quad.face + (skirt ? KARST_FAR_SKIRTS : 0U);
    for (int32_t done = 0; done < quad.height; done += FAR_HEIGHT_LIMIT) {
        int32_t height = min_i32(quad.height - done, FAR_HEIGHT_LIMIT);
        uint32_t high = (uint32_t)((quad.y + done) | (height - 1) << 14) | detail << 24;
        work->out_of_memory |=
            !LIST_PUSH(work->land.heap, work->groups[group], (karst_far_quad){low, high});
    }
}

/* Heights go in steps of half a cell's width, or gentle slopes would have a wall a pixel high on
 * every cell and nothing would merge. Land stays on its side of the datum, so shores stay put. */
static int32_t terraced(const relief *shape, int32_t height) {
    int32_t step = 1 << max_i32(shape->pos.level - 1, 0);
    int32_t stepped = shape->datum + ((height - shape->datum + step / 2) & -step);
    return height == 0 ? 0 : clamp_i32(stepped, 1, KARST_WORLD_HEIGHT);
}

static void terrace(const far_mesher *work, pillar *cell) {
    int32_t room = KARST_WORLD_HEIGHT; /* the bottom of the slab above */
    int32_t true_room = -1;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cell->count; i++) {
        slab layer = cell->slabs[i];
        int32_t top = layer.top, bottom = layer.bottom;
        if (!layer.built && !layer.smooth && !far_is_fluid(work, &layer)) {
            top = terraced(work->shape, top);
            bottom = min_i32(terraced(work->shape, bottom), top - 1);
        }
        top = layer.top == true_room ? room : min_i32(top, room);
        true_room = layer.bottom;
        if (top <= bottom)
            continue;
        layer.top = (uint16_t)top;
        layer.bottom = (uint16_t)bottom;
        cell->slabs[kept++] = layer;
        room = bottom;
    }
    cell->count = kept;
}

static int16_t natural_height(const pillar *cell) {
    return (int16_t)(cell->count == 0       ? 0
                     : cell->slabs[0].built ? HEIGHT_UNKNOWN
                                            : cell->slabs[0].top);
}

static uint16_t solid_height(const pillar *cell) {
    uint16_t height = 0;
    for (uint32_t i = cell->count; i-- > 0 && cell->slabs[i].bottom == height;)
        height = cell->slabs[i].top;
    return height;
}

static void find_extent(karst_far_mesh *mesh) {
    bool any = mesh->starts[KARST_FAR_SKIRTS] || mesh->patch_starts[KARST_FAR_SKIRTS];
    mesh->lowest = any ? KARST_WORLD_HEIGHT : 0;
    mesh->highest = 0;
    for (uint32_t i = 0; i < mesh->starts[KARST_FAR_SKIRTS]; i++) {
        karst_far_quad quad = mesh->quads[i];
        bool flat = (quad.low >> 26 & 7) / 2 == 1;
        int32_t y = (int32_t)(quad.high & 16383);
        mesh->lowest = min_i32(mesh->lowest, y);
        mesh->highest =
            max_i32(mesh->highest, y + 1 + (flat ? 0 : (int32_t)(quad.high >> 14 & 1023)));
    }
    for (uint32_t i = 0; i < 4 * mesh->patch_starts[KARST_FAR_SKIRTS]; i++) {
        karst_far_vertex corner = mesh->vertices[mesh->patches[i / 4].corners[i % 4]];
        int32_t y = (int32_t)(corner.low >> 12 & 262143);
        mesh->lowest = min_i32(mesh->lowest, y / STEPS);
        mesh->highest = max_i32(mesh->highest, y / STEPS + 1);
    }
}

/* Quads, patches and vertices are all of one size. Returns how many there now are. */
static uint32_t append(void *records, uint32_t count, const void *more, size_t more_count) {
    if (more_count > 0)
        memcpy((karst_far_quad *)records + count, more, more_count * sizeof(karst_far_quad));
    return count + (uint32_t)more_count;
}

static karst_far_mesh *gather(const far_mesher *work) {
    const far_land *land = &work->land;
    size_t quads = 0, patches = 0;
    for (int group = 0; group < KARST_FAR_GROUP_COUNT; group++) {
        quads += work->groups[group].count;
        patches += land->groups[group].count;
    }
    karst_far_mesh *mesh = heap_allocate(
        land->heap, sizeof *mesh + (quads + patches + land->vertices.count) * sizeof *mesh->quads);
    if (!mesh)
        return NULL;
    mesh->quads = (karst_far_quad *)(mesh + 1);
    mesh->patches = (karst_far_patch *)(mesh->quads + quads);
    mesh->vertices = (karst_far_vertex *)(mesh->patches + patches);
    mesh->starts[0] = mesh->patch_starts[0] = 0;
    for (int i = 0; i < KARST_FAR_GROUP_COUNT; i++) {
        mesh->starts[i + 1] =
            append(mesh->quads, mesh->starts[i], work->groups[i].items, work->groups[i].count);
        mesh->patch_starts[i + 1] = append(mesh->patches, mesh->patch_starts[i],
                                           land->groups[i].items, land->groups[i].count);
    }
    mesh->vertex_count = append(mesh->vertices, 0, land->vertices.items, land->vertices.count);
    for (int32_t i = 0; i < CHUNK_AREA; i++)
        mesh->ground[i] = solid_height(far_pillar(work, i & CHUNK_MASK, i >> CHUNK_SHIFT));
    memcpy(mesh->tint, work->shape->tint.samples, sizeof mesh->tint);
    find_extent(mesh);
    return mesh;
}

karst_far_mesh *far_mesher_run(far_mesher *work, const karst_blocks *blocks, relief *shape) {
    work->blocks = blocks;
    work->shape = shape;
    work->out_of_memory = work->land.out_of_memory = false;
    work->land.vertices.count = 0;
    for (int group = 0; group < KARST_FAR_GROUP_COUNT; group++)
        work->groups[group].count = work->land.groups[group].count = 0;
    for (int z = 0; z < RELIEF_SPAN; z++)
        for (int x = 0; x < RELIEF_SPAN; x++)
            work->heights[z][x] = natural_height(&shape->cells[z][x]);
    if (shape->smooth)
        far_land_run(&work->land, blocks, shape);
    for (int z = 0; z < RELIEF_SPAN; z++)
        for (int x = 0; x < RELIEF_SPAN; x++)
            terrace(work, &shape->cells[z][x]);
    bool skirts_only = shape->pos.level == 0;
    for (karst_face face = 0; face < KARST_FACE_COUNT; face++) {
        if (is_level(face))
            far_add_skirt(work, face);
        if (!skirts_only)
            (is_level(face) ? far_add_walls : far_add_flats)(work, face);
    }
    if (!skirts_only)
        far_add_posts(work);
    return work->out_of_memory || work->land.out_of_memory ? NULL : gather(work);
}
