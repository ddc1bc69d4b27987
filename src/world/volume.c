#include "karst/volume.h"

#include "base/error.h"
#include "base/simd.h"
#include "light/light.h"
#include "mesh/mesher.h"

#include <stdlib.h>
#include <string.h>

struct karst_volume {
    const karst_blocks *blocks;
    karst_chunk_pos chunks;
    column *outside;
    column *columns[]; /* [z * chunks.x + x] */
};

struct karst_mesher {
    lighter *light;
    mesher *mesh;
};

/* The host's array. */
typedef struct source {
    const karst_block *cells;
    karst_pos size;
} source;

static bool check_source(const karst_blocks *blocks, source from, karst_error *error) {
    karst_pos size = from.size;
    if (min_i32(size.x, min_i32(size.y, size.z)) < 1 ||
        max_i32(size.x, max_i32(size.y, size.z)) > KARST_VOLUME_LIMIT)
        return karst_fail(error, KARST_ERROR_INVALID,
                          "a volume is %d by %d by %d cells, but each side must be from 1 to %d",
                          size.x, size.y, size.z, KARST_VOLUME_LIMIT);
    karst_block highest = KARST_AIR;
    for (size_t i = 0; i < (size_t)size.x * (size_t)size.y * (size_t)size.z; i++)
        highest = from.cells[i] > highest ? from.cells[i] : highest;
    return blocks_contain(blocks, highest) ||
           karst_fail(error, KARST_ERROR_INVALID, "a volume holds block %d, which is not defined",
                      highest);
}

static void copy_chunk(source from, karst_chunk_pos pos, karst_block cells[CHUNK_VOLUME]) {
    karst_pos last = {from.size.x - 1, from.size.y - 1, from.size.z - 1};
    karst_box box = box_overlap(chunk_box(pos), (karst_box){.max = last});
    memset(cells, 0, CHUNK_VOLUME * sizeof *cells);
    for (karst_pos at = box.min; at.y <= box.max.y; at.y++) {
        for (at.z = box.min.z; at.z <= box.max.z; at.z++) {
            size_t row = (size_t)at.y * (size_t)from.size.z + (size_t)at.z;
            memcpy(&cells[cell_index(at)], &from.cells[row * (size_t)from.size.x + (size_t)at.x],
                   (size_t)(box.max.x - at.x + 1) * sizeof *cells);
        }
    }
}

static int32_t column_count(karst_chunk_pos chunks) {
    return chunks.x * chunks.z;
}

static bool build_columns(karst_volume *volume, source from) {
    karst_block *cells = malloc(CHUNK_VOLUME * sizeof *cells);
    bool built = cells && (volume->outside = column_create());
    for (int32_t i = 0; built && i < column_count(volume->chunks); i++) {
        column *stack = volume->columns[i] = column_create();
        built = stack;
        for (int32_t y = 0; built && y < volume->chunks.y; y++) {
            copy_chunk(from, (karst_chunk_pos){i % volume->chunks.x, y, i / volume->chunks.x},
                       cells);
            built = column_put(stack, y, chunk_of_cells(volume->blocks, cells));
        }
        if (built)
            column_find_tops(stack, volume->blocks);
    }
    free(cells);
    return built;
}

karst_volume *karst_volume_create(const karst_blocks *blocks, const karst_block *cells,
                                  karst_pos size, karst_error *error) {
    source from = {cells, size};
    if (!check_source(blocks, from, error))
        return NULL;
    karst_chunk_pos chunks =
        karst_chunk_at((karst_pos){size.x + CHUNK_MASK, size.y + CHUNK_MASK, size.z + CHUNK_MASK});
    karst_volume *volume =
        calloc(1, sizeof *volume + (size_t)column_count(chunks) * sizeof(column *));
    if (volume) {
        volume->blocks = blocks;
        volume->chunks = chunks;
        if (build_columns(volume, from))
            return volume;
    }
    karst_volume_destroy(volume);
    fail_memory(error);
    return NULL;
}

void karst_volume_destroy(karst_volume *volume) {
    if (!volume)
        return;
    for (int32_t i = 0; i < column_count(volume->chunks); i++)
        column_release(volume->columns[i]);
    column_release(volume->outside);
    free(volume);
}

karst_chunk_pos karst_volume_chunks(const karst_volume *volume) {
    return volume->chunks;
}

karst_mesher *karst_mesher_create(karst_simd simd, karst_error *error) {
    if (!simd_choose(&simd, error))
        return NULL;
    karst_mesher *work = malloc(sizeof *work);
    if (work) {
        *work = (karst_mesher){lighter_create(simd), mesher_create(simd)};
        if (work->light && work->mesh)
            return work;
    }
    karst_mesher_destroy(work);
    fail_memory(error);
    return NULL;
}

void karst_mesher_destroy(karst_mesher *work) {
    if (!work)
        return;
    lighter_destroy(work->light);
    mesher_destroy(work->mesh);
    free(work);
}

static const column *column_of(const karst_volume *volume, int64_t x, int64_t z) {
    bool inside = x >= 0 && x < volume->chunks.x && z >= 0 && z < volume->chunks.z;
    return inside ? volume->columns[z * volume->chunks.x + x] : volume->outside;
}

static neighbourhood around_chunk(const karst_volume *volume, karst_chunk_pos pos) {
    /* Two chunks beyond the volume all are alike, and heights in blocks cannot overflow. */
    neighbourhood around = {.blocks = volume->blocks,
                            .y = max_i32(-2, min_i32(pos.y, volume->chunks.y + 1))};
    for (int64_t dz = -1; dz <= 1; dz++)
        for (int64_t dx = -1; dx <= 1; dx++)
            around.columns[dz + 1][dx + 1] = column_of(volume, pos.x + dx, pos.z + dz);
    return around;
}

void karst_volume_light(const karst_volume *volume, karst_mesher *work, karst_chunk_pos pos,
                        karst_light_field *light) {
    neighbourhood around = around_chunk(volume, pos);
    lighter_run(work->light, &around, light);
}

karst_mesh *karst_volume_mesh(const karst_volume *volume, karst_mesher *work, karst_chunk_pos pos,
                              const karst_light_field *light, karst_error *error) {
    neighbourhood around = around_chunk(volume, pos);
    karst_mesh *mesh = mesher_may_have_faces(&around) ? mesher_run(work->mesh, &around, light)
                                                      : calloc(1, sizeof *mesh);
    if (!mesh)
        fail_memory(error);
    return mesh;
}

void karst_volume_find_pockets(const karst_volume *volume, karst_mesher *work, karst_chunk_pos pos,
                               karst_mesh *mesh) {
    mesher_find_pockets(work->mesh, column_chunk(column_of(volume, pos.x, pos.z), pos.y)->opaque,
                        mesh);
}
