#include "render/far_shelf.h"

#include <stdlib.h>
#include <string.h>

enum { FIELD = KARST_CHUNK_SIZE - 1, HALF = KARST_CHUNK_SIZE / 2 };

void far_shelf_free(far_shelf *tiles) {
    for (size_t i = 0; i < FAR_BUCKETS; i++)
        while (tiles->buckets[i]) {
            far_tile *tile = tiles->buckets[i];
            tiles->buckets[i] = tile->next;
            free(tile);
        }
    free(tiles->sorted.bytes);
}

/* Each level has a grid of 16 by 16 that wraps. */
static size_t bucket_of(karst_tile_pos pos) {
    return ((uint32_t)pos.level & 15) << 8 | ((uint32_t)pos.x & 15) << 4 | ((uint32_t)pos.z & 15);
}

static bool is_at(const far_tile *tile, karst_tile_pos pos) {
    return tile->pos.x == pos.x && tile->pos.z == pos.z && tile->pos.level == pos.level;
}

const far_tile *far_shelf_find(const far_shelf *tiles, karst_tile_pos pos) {
    const far_tile *tile = tiles->buckets[bucket_of(pos)];
    while (tile && !is_at(tile, pos))
        tile = tile->next;
    return tile;
}

/* The quarters of one facing lie together, so that they make one range when all are drawn. */
static int slot_of(int part, int face) {
    return part < FAR_QUARTERS ? face * FAR_QUARTERS + part
                               : KARST_FACE_COUNT * FAR_QUARTERS + part - FAR_QUARTERS;
}

gpu_range far_tile_quads(const far_tile *tile, int part, int face) {
    const uint32_t *start = &tile->starts[slot_of(part, face)];
    return (gpu_range){tile->place.narrow_first + start[0], start[1] - start[0]};
}

gpu_range far_tile_patches(const far_tile *tile, int part) {
    const uint32_t *start = &tile->patch_starts[part];
    return (gpu_range){tile->place.narrow_first + start[0], start[1] - start[0]};
}

static int part_at(uint32_t x, uint32_t z, uint32_t kind, int group) {
    if (group < KARST_FAR_SKIRTS)
        return (x >= HALF) + 2 * (z >= HALF);
    return FAR_QUARTERS + 2 * (group - KARST_FAR_SKIRTS) + (kind == KARST_FAR_BURIED);
}

static int part_of(karst_far_quad quad, int group) {
    return part_at(quad.low & FIELD, quad.low >> 5 & FIELD, quad.low >> 29 & 3, group);
}

static void widen(far_bounds *bounds, const int low[3], const int size[3]) {
    bool first = !bounds->high[1];
    for (int i = 0; i < 3; i++) {
        if (first || low[i] < bounds->low[i])
            bounds->low[i] = (int16_t)low[i];
        if (low[i] + size[i] > bounds->high[i])
            bounds->high[i] = (int16_t)(low[i] + size[i]);
    }
}

static void enclose(far_bounds *bounds, karst_far_quad quad, int face) {
    int axis = face / 2;
    const int low[3] = {(int)(quad.low & FIELD), (int)(quad.high & 16383),
                        (int)(quad.low >> 5 & FIELD)};
    int size[3] = {1, 1, 1};
    size[axis == 0 ? 2 : 0] += (int)(quad.low >> 10 & FIELD);
    size[axis == 1 ? 2 : 1] += (int)(quad.high >> 14 & 1023);
    widen(bounds, low, size);
}

static void sort_into_parts(far_tile *tile, const karst_far_mesh *mesh, karst_far_quad *sorted) {
    for (int group = 0; group < KARST_FAR_GROUP_COUNT; group++)
        for (uint32_t i = mesh->starts[group]; i < mesh->starts[group + 1]; i++)
            tile->starts[slot_of(part_of(mesh->quads[i], group), group % KARST_FACE_COUNT) + 1]++;
    uint32_t next[FAR_SLOT_COUNT];
    for (int slot = 0; slot < FAR_SLOT_COUNT; slot++) {
        next[slot] = tile->starts[slot];
        tile->starts[slot + 1] += tile->starts[slot];
    }
    for (int group = 0; group < KARST_FAR_GROUP_COUNT; group++)
        for (uint32_t i = mesh->starts[group]; i < mesh->starts[group + 1]; i++) {
            int part = part_of(mesh->quads[i], group), face = group % KARST_FACE_COUNT;
            sorted[next[slot_of(part, face)]++] = mesh->quads[i];
            enclose(&tile->parts[part], mesh->quads[i], face);
        }
}

/* By the middle of its diagonal. */
static int part_of_patch(const karst_far_mesh *mesh, karst_far_patch patch, int group) {
    uint32_t a = mesh->vertices[patch.corners[0]].low, b = mesh->vertices[patch.corners[2]].low;
    return part_at(((a & 63) + (b & 63)) / 2, ((a >> 6 & 63) + (b >> 6 & 63)) / 2, a >> 30, group);
}

static void enclose_vertex(far_bounds *bounds, karst_far_vertex vertex) {
    const int low[3] = {(int)(vertex.low & 63), (int)(vertex.low >> 12 & 262143) / KARST_FAR_STEPS,
                        (int)(vertex.low >> 6 & 63)};
    widen(bounds, low, (const int[]){0, 1, 0});
}

/* Patches follow the quads, and vertices the patches. Each corner then counts from its own patch.
 */
static void sort_patches(far_tile *tile, const karst_far_mesh *mesh, karst_far_quad *sorted) {
    tile->patch_starts[0] = tile->starts[FAR_SLOT_COUNT];
    for (int group = 0; group < KARST_FAR_GROUP_COUNT; group++)
        for (uint32_t i = mesh->patch_starts[group]; i < mesh->patch_starts[group + 1]; i++)
            tile->patch_starts[part_of_patch(mesh, mesh->patches[i], group) + 1]++;
    uint32_t next[FAR_PART_COUNT];
    for (int part = 0; part < FAR_PART_COUNT; part++) {
        next[part] = tile->patch_starts[part];
        tile->patch_starts[part + 1] += tile->patch_starts[part];
    }
    uint32_t first_vertex = tile->patch_starts[FAR_PART_COUNT];
    for (int group = 0; group < KARST_FAR_GROUP_COUNT; group++)
        for (uint32_t i = mesh->patch_starts[group]; i < mesh->patch_starts[group + 1]; i++) {
            karst_far_patch patch = mesh->patches[i];
            int part = part_of_patch(mesh, patch, group);
            for (int corner = 0; corner < 4; corner++) {
                enclose_vertex(&tile->parts[part], mesh->vertices[patch.corners[corner]]);
                patch.corners[corner] += (uint16_t)(first_vertex - next[part]);
            }
            memcpy(&sorted[next[part]++], &patch, sizeof patch);
        }
    if (mesh->vertex_count)
        memcpy(&sorted[first_vertex], mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices);
}

static void keep_ground(far_tile *tile, const karst_far_mesh *mesh) {
    memcpy(tile->ground, mesh->ground, sizeof tile->ground);
    memset(tile->plots, UINT8_MAX, sizeof tile->plots);
    for (int z = 0; z < KARST_CHUNK_SIZE; z++)
        for (int x = 0; x < KARST_CHUNK_SIZE; x++) {
            uint16_t *lowest = &tile->plots[z / FAR_PLOT_CELLS][x / FAR_PLOT_CELLS];
            *lowest = tile->ground[z][x] < *lowest ? tile->ground[z][x] : *lowest;
        }
}

static void forget(far_shelf *tiles, arena *store, karst_tile_pos pos) {
    far_tile **link = &tiles->buckets[bucket_of(pos)];
    while (*link && !is_at(*link, pos))
        link = &(*link)->next;
    far_tile *tile = *link;
    if (!tile)
        return;
    *link = tile->next;
    tiles->quad_count -= tile->patch_starts[FAR_PART_COUNT];
    arena_remove(store, &tile->place);
    free(tile);
}

bool far_shelf_apply(far_shelf *tiles, arena *store, const karst_view_event *event,
                     karst_error *error) {
    forget(tiles, store, event->tile);
    const karst_far_mesh *mesh = event->far_mesh;
    if (!mesh)
        return true;
    uint32_t count = arena_far_size(mesh);
    karst_far_quad *sorted = scratch_reserve(&tiles->sorted, count * sizeof *sorted, error);
    far_tile *tile = sorted ? render_allocate(1, sizeof *tile, error) : NULL;
    if (!tile)
        return false;
    tile->pos = event->tile;
    sort_into_parts(tile, mesh, sorted);
    sort_patches(tile, mesh, sorted);
    for (int part = 0; part < FAR_PART_COUNT; part++)
        if (tile->parts[part].high[1] > tile->highest)
            tile->highest = tile->parts[part].high[1];
    keep_ground(tile, mesh);
    if (!arena_add_far(store, mesh, sorted, tile->pos, &tile->place, error)) {
        free(tile);
        return false;
    }
    tile->next = tiles->buckets[bucket_of(tile->pos)];
    tiles->buckets[bucket_of(tile->pos)] = tile;
    tiles->quad_count += tile->patch_starts[FAR_PART_COUNT];
    return true;
}
