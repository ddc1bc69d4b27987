#include "karst/volume.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/simd.h"
#include "light/light.h"
#include "mesh/mesher.h"
#include "world/boxes.h"
#include "world/clip.h"
#include "world/collage.h"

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
    for (size_t i = 0; i < volume_of(size); i++)
        highest = from.cells[i] > highest ? from.cells[i] : highest;
    return blocks_contain(blocks, highest) ||
           karst_fail(error, KARST_ERROR_INVALID, "a volume holds block %d, which is not defined",
                      highest);
}

static void copy_part(source from, karst_box part, karst_block cells[CHUNK_VOLUME]) {
    memset(cells, 0, CHUNK_VOLUME * sizeof *cells);
    for (karst_pos row = part.min; row.y <= part.max.y; row.y++)
        for (row.z = part.min.z; row.z <= part.max.z; row.z++)
            memcpy(&cells[cell_index(row)], &from.cells[index_within(from.size, row)],
                   (size_t)box_size(part).x * sizeof *cells);
}

static int32_t column_count(karst_chunk_pos chunks) {
    return chunks.x * chunks.z;
}

/* All air, from 0,0,0 to the chunk of `last`. */
static karst_volume *create_empty(const karst_blocks *blocks, karst_pos last) {
    karst_chunk_pos chunks =
        karst_chunk_at(pos_plus(last, (karst_pos){CHUNK_SIZE, CHUNK_SIZE, CHUNK_SIZE}));
    karst_volume *volume = heap_zeroed(
        blocks->heap, 1, sizeof *volume + (size_t)column_count(chunks) * sizeof(column *));
    if (!volume)
        return NULL;
    volume->blocks = blocks;
    volume->chunks = chunks;
    bool made = (volume->outside = column_create(blocks->heap));
    for (int32_t i = 0; made && i < column_count(chunks); i++)
        made = (volume->columns[i] = column_create(blocks->heap));
    if (made)
        return volume;
    karst_volume_destroy(volume);
    return NULL;
}

static bool put_chunk(karst_volume *volume, karst_chunk_pos pos, const chunk *cells) {
    return column_put(volume->blocks->heap, volume->columns[pos.z * volume->chunks.x + pos.x],
                      pos.y, cells);
}

static karst_volume *finish(karst_volume *volume, bool built, karst_error *error) {
    for (int32_t i = 0; built && i < column_count(volume->chunks); i++)
        column_find_tops(volume->columns[i], volume->blocks);
    if (built)
        return volume;
    karst_volume_destroy(volume);
    fail_memory(error);
    return NULL;
}

karst_volume *karst_volume_create(const karst_blocks *blocks, const karst_block *cells,
                                  karst_pos size, karst_error *error) {
    source from = {cells, size};
    if (!check_source(blocks, from, error))
        return NULL;
    karst_box box = box_from((karst_pos){0}, size);
    karst_volume *volume = create_empty(blocks, box.max);
    karst_block *room = heap_allocate(blocks->heap, CHUNK_VOLUME * sizeof *room);
    bool built = volume && room;
    for (box_part part = first_part(box); built && !part.ended; next_part(&part, box)) {
        copy_part(from, part.box, room);
        built = put_chunk(volume, part.pos, chunk_of_cells(blocks, room));
    }
    karst_free(room);
    return finish(volume, built, error);
}

/* The cells of a part as plain blocks, in air. `palette` has room for any. */
static const chunk *cut_out(const karst_clip *clip, box_part part, collage *work,
                            karst_block *palette) {
    const chunk *cells = clip_chunk(clip, part.pos);
    bool plain = !cells->layer;
    for (uint32_t entry = 0; entry < cells->palette_count; entry++) {
        palette[entry] = block_info_of(clip->blocks, cells->palette[entry])->plain;
        plain &= palette[entry] == cells->palette[entry];
    }
    if (chunk_is_air(cells) || (plain && box_is_chunk(part.box)))
        return chunk_retain(cells);
    chunk view = chunk_view(palette, cells->palette_count, cells->planes, cells->plane_count);
    collage_begin_with(work, KARST_AIR);
    collage_add(work, part.box, &view, part.box.min);
    return collage_finish(work, clip->blocks);
}

karst_volume *karst_volume_of_clip(const karst_clip *clip, karst_pos *low, karst_error *error) {
    karst_box box = clip->box;
    karst_volume *volume = create_empty(clip->blocks, box.max);
    karst_block *palette = heap_allocate(clip->blocks->heap, CHUNK_VOLUME * sizeof *palette);
    collage *work = collage_create(clip->blocks->heap, KARST_SIMD_BEST);
    bool built = volume && palette && work;
    for (box_part part = first_part(box); built && !part.ended; next_part(&part, box))
        built = put_chunk(volume, part.pos, cut_out(clip, part, work, palette));
    karst_free(work);
    karst_free(palette);
    *low = box.min;
    return finish(volume, built, error);
}

void karst_volume_destroy(karst_volume *volume) {
    if (!volume)
        return;
    for (int32_t i = 0; i < column_count(volume->chunks); i++)
        column_release(volume->columns[i]);
    column_release(volume->outside);
    karst_free(volume);
}

karst_chunk_pos karst_volume_chunks(const karst_volume *volume) {
    return volume->chunks;
}

karst_mesher *karst_mesher_create(const karst_allocator *allocator, karst_simd simd,
                                  karst_error *error) {
    if (!simd_choose(&simd, error))
        return NULL;
    karst_mesher *work = heap_allocate(allocator, sizeof *work);
    if (work) {
        *work = (karst_mesher){lighter_create(allocator, simd), mesher_create(allocator, simd)};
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
    karst_free(work);
}

static const column *column_of(const karst_volume *volume, int64_t x, int64_t z) {
    bool inside = x >= 0 && x < volume->chunks.x && z >= 0 && z < volume->chunks.z;
    return inside ? volume->columns[z * volume->chunks.x + x] : volume->outside;
}

static neighbourhood around_chunk(const karst_volume *volume, karst_chunk_pos pos) {
    /* Two chunks beyond the volume all are alike, and heights in blocks cannot overflow. */
    neighbourhood around = {.blocks = volume->blocks,
                            .y = clamp_i32(pos.y, -2, volume->chunks.y + 1)};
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
    karst_mesh *mesh = mesher_may_have_faces(&around)
                           ? mesher_run(work->mesh, &around, light)
                           : heap_zeroed(volume->blocks->heap, 1, sizeof *mesh);
    if (!mesh)
        fail_memory(error);
    return mesh;
}

void karst_volume_find_pockets(const karst_volume *volume, karst_mesher *work, karst_chunk_pos pos,
                               karst_mesh *mesh) {
    mesher_find_pockets(work->mesh, column_chunk(column_of(volume, pos.x, pos.z), pos.y)->opaque,
                        mesh);
}
