#include "library/light_reference.h"

#include "library/hills.h"

#include <stdlib.h>
#include <string.h>

typedef struct flood {
    const karst_blocks *blocks;
    const karst_block *cells;
    karst_pos size;
    karst_light *light;
    int channel;
    LIST(karst_pos) queue;
} flood;

static size_t index_of(const flood *fill, karst_pos pos) {
    return ((size_t)pos.y * (size_t)fill->size.z + (size_t)pos.z) * (size_t)fill->size.x +
           (size_t)pos.x;
}

static const karst_block_def *def_at(const flood *fill, karst_pos pos) {
    return karst_blocks_def(fill->blocks, fill->cells[index_of(fill, pos)]);
}

static void brighten(flood *fill, karst_pos pos, int level) {
    uint8_t *held = &fill->light[index_of(fill, pos)].levels[fill->channel];
    if (level > *held) {
        *held = (uint8_t)level;
        assert_true(LIST_PUSH(NULL, fill->queue, pos));
    }
}

static void enter(flood *fill, karst_pos pos, int from_level) {
    if (pos.x < 0 || pos.y < 0 || pos.z < 0 || pos.x >= fill->size.x || pos.y >= fill->size.y ||
        pos.z >= fill->size.z)
        return;
    int dims = def_at(fill, pos)->dims[fill->channel];
    brighten(fill, pos, from_level - (dims > 1 ? dims : 1));
}

static void seed_sky(flood *fill, int32_t x, int32_t z) {
    karst_pos pos = {x, fill->size.y - 1, z};
    for (; pos.y >= 0 && def_at(fill, pos)->dims[KARST_CHANNEL_SKY] == 0; pos.y--)
        brighten(fill, pos, KARST_LIGHT_MAX);
    enter(fill, pos, KARST_LIGHT_MAX);
}

static void seed_lamps(flood *fill, int32_t x, int32_t z) {
    for (karst_pos pos = {x, 0, z}; pos.y < fill->size.y; pos.y++)
        brighten(fill, pos, def_at(fill, pos)->glow[fill->channel - KARST_CHANNEL_RED]);
}

karst_light *light_reference(const karst_blocks *blocks, const karst_block *cells, karst_pos size) {
    flood fill = {.blocks = blocks, .cells = cells, .size = size};
    fill.light = calloc((size_t)size.x * (size_t)size.y * (size_t)size.z, sizeof *fill.light);
    assert_non_null(fill.light);
    for (; fill.channel < KARST_CHANNEL_COUNT; fill.channel++) {
        fill.queue.count = 0;
        for (int32_t z = 0; z < size.z; z++)
            for (int32_t x = 0; x < size.x; x++)
                (fill.channel == KARST_CHANNEL_SKY ? seed_sky : seed_lamps)(&fill, x, z);
        for (size_t next = 0; next < fill.queue.count; next++) {
            karst_pos pos = fill.queue.items[next];
            int level = fill.light[index_of(&fill, pos)].levels[fill.channel];
            for (karst_face face = 0; face < KARST_FACE_COUNT; face++)
                enter(&fill, karst_pos_beside(pos, face), level);
        }
    }
    karst_free(fill.queue.items);
    return fill.light;
}

void assert_light_is_exact(karst_world *world, karst_box box, int32_t highest_block) {
    /* The array reaches below y = 0, where there is air. */
    karst_box all = box_grown(box, KARST_LIGHT_MAX);
    all.max.y = max_i32(all.max.y, highest_block);
    karst_box inside = all;
    inside.min.y = max_i32(all.min.y, 0);
    karst_block *cells = calloc(cells_in_box(all), sizeof *cells);
    assert_ok(karst_world_read(world, inside, cells + index_in_box(all, inside.min), &error));
    karst_light *expected = light_reference(karst_world_blocks(world), cells, box_size(all));

    karst_box chunks = {{box.min.x >> 5, box.min.y >> 5, box.min.z >> 5},
                        {box.max.x >> 5, box.max.y >> 5, box.max.z >> 5}};
    FOR_CELLS(at, chunks) {
        karst_box part = box_overlap(box, chunk_box((karst_chunk_pos){at.x, at.y, at.z}));
        FOR_CELLS(pos, part) {
            karst_light light;
            assert_ok(karst_world_get_light(world, pos, &light, &error));
            if (memcmp(&light, &expected[index_in_box(all, pos)], sizeof light) != 0)
                fail_msg("the light at %d %d %d differs", pos.x, pos.y, pos.z);
        }
    }
    free(expected);
    free(cells);
}
