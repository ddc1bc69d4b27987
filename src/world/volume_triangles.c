/* A host's whole array as one list of triangles. */
#include "karst/volume.h"

#include "base/error.h"
#include "base/memory.h"
#include "mesh/triangles.h"
#include "voxel/blocks.h"

typedef LIST(karst_triangles *) triangle_parts;

static bool add_chunk(triangle_parts *parts, const karst_mesh *mesh, const karst_blocks *blocks,
                      karst_chunk_pos pos, karst_error *error) {
    if (!LIST_RESERVE(blocks->heap, *parts, 1))
        return fail_memory(error);
    karst_triangles *part = karst_mesh_triangles(mesh, blocks, error);
    if (!part)
        return false;
    parts->items[parts->count++] = part;
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        float *position = part->vertices[i].position;
        position[0] += (float)(pos.x * KARST_CHUNK_SIZE);
        position[1] += (float)(pos.y * KARST_CHUNK_SIZE);
        position[2] += (float)(pos.z * KARST_CHUNK_SIZE);
    }
    return true;
}

static bool add_chunks(triangle_parts *parts, const karst_volume *volume,
                       const karst_blocks *blocks, karst_error *error) {
    karst_light_field *light = heap_allocate(blocks->heap, sizeof *light);
    if (!light)
        return fail_memory(error);
    karst_mesher *work = karst_mesher_create(blocks->heap, KARST_SIMD_BEST, error);
    karst_chunk_pos size = karst_volume_chunks(volume);
    bool ok = work != NULL;
    for (int32_t i = 0; ok && i < size.x * size.y * size.z; i++) {
        karst_chunk_pos pos = {i % size.x, i / size.x / size.z, i / size.x % size.z};
        karst_volume_light(volume, work, pos, light);
        karst_mesh *mesh = karst_volume_mesh(volume, work, pos, light, error);
        ok = mesh && add_chunk(parts, mesh, blocks, pos, error);
        karst_free(mesh);
    }
    karst_mesher_destroy(work);
    karst_free(light);
    return ok;
}

static void append_parts(karst_triangles *whole, const triangle_parts *parts) {
    for (int pass = 0; pass < KARST_PASS_COUNT; pass++) {
        whole->vertex_count = 0;
        for (size_t i = 0; i < parts->count; i++) {
            const karst_triangles *part = parts->items[i];
            for (uint32_t at = 0; pass == 0 && at < part->vertex_count; at++)
                whole->vertices[whole->vertex_count + at] = part->vertices[at];
            for (uint32_t at = part->starts[pass]; at < part->starts[pass + 1]; at++)
                whole->indices[whole->index_count++] = whole->vertex_count + part->indices[at];
            whole->vertex_count += part->vertex_count;
        }
        whole->starts[pass + 1] = whole->index_count;
    }
}

static karst_triangles *join(const karst_allocator *heap, const triangle_parts *parts,
                             karst_error *error) {
    uint64_t vertex_count = 0, index_count = 0;
    for (size_t i = 0; i < parts->count; i++) {
        vertex_count += parts->items[i]->vertex_count;
        index_count += parts->items[i]->index_count;
    }
    if (index_count > UINT32_MAX) {
        karst_fail(error, KARST_ERROR_INVALID, "too many triangles for one list: mesh by chunks");
        return NULL;
    }
    karst_triangles *whole = triangles_allocate(heap, vertex_count, index_count);
    if (whole)
        append_parts(whole, parts);
    else
        fail_memory(error);
    return whole;
}

karst_triangles *karst_cells_triangles(const karst_blocks *blocks, const karst_block *cells,
                                       karst_pos size, karst_error *error) {
    triangle_parts parts = {0};
    karst_volume *volume = karst_volume_create(blocks, cells, size, error);
    karst_triangles *whole = volume && add_chunks(&parts, volume, blocks, error)
                                 ? join(blocks->heap, &parts, error)
                                 : NULL;
    for (size_t i = 0; i < parts.count; i++)
        karst_triangles_destroy(parts.items[i]);
    karst_free((void *)parts.items);
    karst_volume_destroy(volume);
    return whole;
}
