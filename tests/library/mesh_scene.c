#include "mesh_reference.h"

#include <string.h>

static karst_box with_border(int32_t cells) {
    return box_grown(chunk_box((karst_chunk_pos){0}), cells);
}

void mesh_scene_fill(mesh_scene *scene, karst_box box, karst_block block) {
    box = box_overlap(box, with_border(SCENE_BORDER));
    for (int y = box.min.y; y <= box.max.y; y++)
        for (int z = box.min.z; z <= box.max.z; z++)
            for (int x = box.min.x; x <= box.max.x; x++)
                SCENE_AT(scene, x, y, z) = block;
}

void mesh_scene_light_evenly(mesh_scene *scene, karst_channel channel, uint8_t level) {
    karst_light_channel *light = &scene->light.channels[channel];
    memset(light->planes, 0x5a, sizeof light->planes); /* they must not be read */
    light->even = true;
    light->level = level;
}

void mesh_scene_light_box(mesh_scene *scene, karst_channel channel, karst_box box, uint8_t level) {
    karst_light_channel *light = &scene->light.channels[channel];
    if (light->even) {
        light->even = false;
        mesh_scene_light_box(scene, channel, with_border(1), light->level);
    }
    box = box_overlap(box, with_border(1));
    uint64_t cells = (UINT64_C(1) << (box.max.x + 2)) - (UINT64_C(1) << (box.min.x + 1));
    for (int bit = 0; bit < KARST_LIGHT_BITS; bit++) {
        for (int y = box.min.y; y <= box.max.y; y++) {
            for (int z = box.min.z; z <= box.max.z; z++) {
                uint64_t *row = &light->planes[bit][y + 1][z + 1];
                *row = level >> bit & 1 ? *row | cells : *row & ~cells;
            }
        }
    }
}

static const chunk *build_chunk(const mesh_scene *scene, karst_chunk_pos pos) {
    static karst_block cells[CHUNK_VOLUME];
    memset(cells, 0, sizeof cells);
    karst_box box = box_overlap(chunk_box(pos), with_border(SCENE_BORDER));
    for (int y = box.min.y; y <= box.max.y; y++)
        for (int z = box.min.z; z <= box.max.z; z++)
            for (int x = box.min.x; x <= box.max.x; x++)
                cells[cell_index((karst_pos){x, y, z})] = SCENE_AT(scene, x, y, z);
    return chunk_of_cells(scene->blocks, cells);
}

neighbourhood mesh_scene_build(const mesh_scene *scene) {
    neighbourhood around = {.blocks = scene->blocks, .y = 1};
    for (int i = 0; i < 9; i++) {
        column *stack = column_create(NULL);
        assert_non_null(stack);
        for (int y = -1; y <= 1; y++)
            assert_true(column_put(NULL, stack, y + 1,
                                   build_chunk(scene, (karst_chunk_pos){i % 3 - 1, y, i / 3 - 1})));
        around.columns[i / 3][i % 3] = stack;
    }
    return around;
}
