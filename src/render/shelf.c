#include "render/shelf.h"

#include <stdlib.h>
#include <string.h>

#include "render/panes.h"

bool shelf_init(shelf *chunks, gpu *device, karst_error *error) {
    return arena_init(&chunks->store, device, error);
}

static void free_chunk(shelf_chunk *chunk) {
    free(chunk->mesh.wide_quads);
    patches_free(&chunk->ground);
    free(chunk);
}

void shelf_free(shelf *chunks) {
    for (size_t i = 0; i < SHELF_BUCKETS; i++)
        while (chunks->buckets[i]) {
            shelf_chunk *chunk = chunks->buckets[i];
            chunks->buckets[i] = chunk->next;
            free_chunk(chunk);
        }
    arena_free(&chunks->store);
    free(chunks->sorted_panes.bytes);
}

/* A grid of 32 by 16 by 32 that wraps: the chunks of a view are packed, so they spread evenly. */
static size_t bucket_of(karst_chunk_pos pos) {
    return ((uint32_t)pos.x & 31) << 9 | ((uint32_t)pos.z & 31) << 4 | ((uint32_t)pos.y & 15);
}

shelf_chunk *shelf_find(const shelf *chunks, karst_chunk_pos pos) {
    shelf_chunk *chunk = chunks->buckets[bucket_of(pos)];
    while (chunk && (chunk->pos.x != pos.x || chunk->pos.y != pos.y || chunk->pos.z != pos.z))
        chunk = chunk->next;
    return chunk;
}

int shelf_column(const shelf *chunks, int32_t x, int32_t z, shelf_chunk *found[SHELF_LAYERS]) {
    int count = 0;
    for (int i = 0; i < chunks->layer_count; i++) {
        found[count] = shelf_find(chunks, (karst_chunk_pos){x, chunks->layers[i], z});
        count += found[count] != NULL;
    }
    return count;
}

static void list_layers(shelf *chunks) {
    chunks->layer_count = 0;
    for (int y = 0; y < SHELF_LAYERS; y++)
        if (chunks->layer_counts[y])
            chunks->layers[chunks->layer_count++] = (int16_t)y;
}

static size_t quads_in(const karst_mesh *mesh) {
    return mesh->starts[KARST_GROUP_COUNT] + mesh->wide_starts[KARST_GROUP_COUNT] +
           mesh->ground.quad_count;
}

static uint32_t sky_of(karst_quad quad) {
    return (quad.high >> 5 & 7) == KARST_SKY_LIT_MODEL ? quad.high >> 8 & 15 : quad.high >> 16;
}

static bool has_sky_light(const karst_mesh *mesh) {
    uint32_t bits = 0;
    for (size_t i = 0; i < mesh->starts[KARST_GROUP_COUNT]; i++)
        bits |= sky_of(mesh->quads[i]);
    for (size_t i = 0; i < mesh->wide_starts[KARST_GROUP_COUNT]; i++)
        bits |= sky_of(mesh->wide_quads[i].quad);
    return bits != 0;
}

static void remove_chunk(shelf *chunks, shelf_chunk *chunk) {
    shelf_chunk **link = &chunks->buckets[bucket_of(chunk->pos)];
    while (*link != chunk)
        link = &(*link)->next;
    *link = chunk->next;
    chunks->chunk_count--;
    if (--chunks->layer_counts[chunk->pos.y] == 0)
        list_layers(chunks);
    chunks->quad_count -= quads_in(&chunk->mesh);
    arena_remove(&chunks->store, &chunk->place);
    arena_remove(&chunks->store, &chunk->ground.place);
    free_chunk(chunk);
}

static bool upload(shelf *chunks, shelf_chunk *chunk, const karst_mesh *mesh, karst_error *error) {
    if (panes_need_order(mesh)) {
        if (!panes_cut(mesh, &chunk->mesh, error))
            return false;
        mesh = &chunk->mesh;
    } else {
        chunk->mesh = *mesh;
        chunk->mesh.wide_quads = NULL;
    }
    bool added = arena_add(&chunks->store, mesh, chunk->pos, &chunk->place, error);
    chunk->mesh.quads = NULL;
    return added;
}

bool shelf_apply(shelf *chunks, const karst_view_event *event, karst_error *error) {
    shelf_chunk *old = shelf_find(chunks, event->pos);
    if (old)
        remove_chunk(chunks, old);
    if (!event->mesh)
        return true;

    shelf_chunk *chunk = render_allocate(1, sizeof *chunk, error);
    if (!chunk)
        return false;
    chunk->pos = event->pos;
    chunk->sorted_from.x = INT32_MIN; /* no viewpoint is there */
    if (!patches_add(&chunk->ground, &chunks->store, &event->mesh->ground, chunk->pos, error) ||
        !upload(chunks, chunk, event->mesh, error)) {
        arena_remove(&chunks->store, &chunk->ground.place);
        free_chunk(chunk);
        return false;
    }
    chunk->sky_lit = chunk->ground.sky_lit || has_sky_light(event->mesh);
    chunk->next = chunks->buckets[bucket_of(chunk->pos)];
    chunks->buckets[bucket_of(chunk->pos)] = chunk;
    chunks->chunk_count++;
    if (chunks->layer_counts[chunk->pos.y]++ == 0)
        list_layers(chunks);
    chunks->quad_count += quads_in(&chunk->mesh);
    return true;
}

bool shelf_sort_panes(shelf *chunks, shelf_chunk *chunk, karst_pos eye, karst_error *error) {
    const karst_mesh *mesh = &chunk->mesh;
    if (!mesh->wide_quads)
        return true;
    karst_pos viewpoint = panes_viewpoint(chunk->pos, eye);
    if (!memcmp(&viewpoint, &chunk->sorted_from, sizeof viewpoint))
        return true;
    gpu_range panes = {mesh->wide_starts[PANE_GROUP],
                       mesh->wide_starts[PANE_GROUP + 1] - mesh->wide_starts[PANE_GROUP]};
    karst_wide_quad *sorted =
        scratch_reserve(&chunks->sorted_panes, panes.count * sizeof *sorted, error);
    if (!sorted)
        return false;
    panes_sort(mesh->wide_quads + panes.first, panes.count, viewpoint, sorted);
    if (!arena_write_wide(&chunks->store, &chunk->place, panes, sorted, error))
        return false;
    chunk->sorted_from = viewpoint;
    return true;
}
