/* Writes a .vox, as one model for each 256 cubed that holds a block. */
#include "base/error.h"
#include "base/memory.h"
#include "formats/vox_palette.h"
#include "karst/watch.h"
#include "world/boxes.h"

#include <stdio.h>
#include <string.h>

enum { VERSION = 150, ROOT = 0, GROUP = 1, FIRST_MODEL_NODE = 2 };

typedef struct vox {
    outlet *out;
    byte_writer *to;
    karst_pos size;
    LIST(karst_box) models;
    vox_palette palette;
    karst_block layer[VOX_SIDE_LIMIT * VOX_SIDE_LIMIT];
    uint8_t voxels[VOX_SIDE_LIMIT * VOX_SIDE_LIMIT][4];
} vox;

static void put_numbers(byte_writer *to, const int64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        put_little_u32(to, (uint32_t)numbers[i]);
}

#define PUT_NUMBERS(to, ...)                                                                       \
    put_numbers(to, (int64_t[]){__VA_ARGS__}, sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t))

static void put_text(byte_writer *to, const char *text) {
    put_little_u32(to, (uint32_t)strlen(text));
    put_bytes(to, text, strlen(text));
}

static void patch(byte_writer *to, size_t at, size_t value) {
    for (size_t i = 0; i < 4 && at + i < to->bytes.count; i++)
        to->bytes.items[at + i] = (uint8_t)(value >> 8 * i);
}

/* Returns where its content starts. */
static size_t begin_chunk(byte_writer *to, const char *kind) {
    put_bytes(to, kind, 4);
    PUT_NUMBERS(to, 0, 0);
    return to->bytes.count;
}

static void end_chunk(byte_writer *to, size_t start) {
    patch(to, start - 8, to->bytes.count - start);
}

/* Its y runs north, and its z up. */
static void put_layer(vox *file, karst_pos size, int32_t y) {
    size_t count = 0;
    const karst_block *cell = file->layer;
    for (int32_t z = 0; z < size.z; z++)
        for (int32_t x = 0; x < size.x; x++, cell++)
            if (*cell != KARST_AIR)
                memcpy(file->voxels[count++],
                       (uint8_t[]){(uint8_t)x, (uint8_t)(size.z - 1 - z), (uint8_t)y,
                                   file->palette.entries[*cell]},
                       4);
    put_bytes(file->to, file->voxels, 4 * count);
}

static bool put_model(vox *file, karst_box box) {
    byte_writer *to = file->to;
    karst_pos size = box_size(box);
    size_t before = to->bytes.count, start = begin_chunk(to, "SIZE");
    PUT_NUMBERS(to, size.x, size.z, size.y);
    end_chunk(to, start);
    start = begin_chunk(to, "XYZI");
    put_little_u32(to, 0);
    for (int32_t y = 0; y < size.y; y++) {
        karst_box layer = box;
        layer.min.y = layer.max.y = box.min.y + y;
        if (!karst_clip_read(file->out->clip, layer, file->layer, file->out->error))
            return false;
        put_layer(file, size, y);
    }
    if (!writer_check(to, file->out->error))
        return false;
    size_t voxel_count = (to->bytes.count - start) / 4 - 1;
    patch(to, start, voxel_count);
    end_chunk(to, start);
    if (voxel_count == 0)
        to->bytes.count = before;
    return voxel_count == 0 || LIST_PUSH(to->heap, file->models, box) ||
           fail_memory(file->out->error);
}

static int32_t models_along(int32_t side) {
    return (side + VOX_SIDE_LIMIT - 1) / VOX_SIDE_LIMIT;
}

static bool put_models(vox *file) {
    karst_box whole = box_from((karst_pos){0}, file->size);
    int32_t wide = models_along(file->size.x), deep = models_along(file->size.z);
    for (int32_t i = 0, count = wide * deep * models_along(file->size.y); i < count; i++) {
        karst_pos low = {i % wide * VOX_SIDE_LIMIT, i / wide / deep * VOX_SIDE_LIMIT,
                         i / wide % deep * VOX_SIDE_LIMIT};
        karst_box most = box_from(low, (karst_pos){VOX_SIDE_LIMIT, VOX_SIDE_LIMIT, VOX_SIDE_LIMIT});
        if (!karst_world_progress(file->out->world, (double)i / count, file->out->error) ||
            !put_model(file, box_overlap(whole, most)))
            return false;
    }
    return file->models.count > 0 || karst_fail(file->out->error, KARST_ERROR_INVALID,
                                                "that box is all air, which a .vox cannot hold");
}

static void put_transform(byte_writer *to, int64_t id, int64_t layer, karst_pos shift) {
    char text[48];
    (void)snprintf(text, sizeof text, "%d %d %d", shift.x, shift.y, shift.z);
    size_t start = begin_chunk(to, "nTRN");
    /* No attributes, its child, a reserved -1, its layer, and one frame with one attribute. */
    PUT_NUMBERS(to, id, 0, id + 1, -1, layer, 1, 1);
    put_text(to, "_t");
    put_text(to, text);
    end_chunk(to, start);
}

/* The scene stands on the ground, about the origin. A model's place is that of its middle. */
static void put_graph(const vox *file) {
    byte_writer *to = file->to;
    int64_t count = (int64_t)file->models.count;
    put_transform(to, ROOT, -1, (karst_pos){0});
    size_t start = begin_chunk(to, "nGRP");
    PUT_NUMBERS(to, GROUP, 0, count);
    for (int64_t i = 0; i < count; i++)
        PUT_NUMBERS(to, FIRST_MODEL_NODE + 2 * i);
    end_chunk(to, start);
    for (int64_t i = 0; i < count; i++) {
        karst_box box = file->models.items[i];
        karst_pos size = box_size(box);
        put_transform(to, FIRST_MODEL_NODE + 2 * i, 0,
                      (karst_pos){box.min.x + size.x / 2 - file->size.x / 2,
                                  file->size.z / 2 - 1 - box.max.z + size.z / 2,
                                  box.min.y + size.y / 2});
        start = begin_chunk(to, "nSHP");
        PUT_NUMBERS(to, FIRST_MODEL_NODE + 2 * i + 1, 0, 1, i, 0);
        end_chunk(to, start);
    }
    start = begin_chunk(to, "LAYR");
    PUT_NUMBERS(to, 0, 0, -1);
    end_chunk(to, start);
}

static bool put_all(vox *file) {
    byte_writer *to = file->to;
    put_bytes(to, "VOX ", 4);
    put_little_u32(to, VERSION);
    size_t children = begin_chunk(to, "MAIN");
    if (!vox_palette_choose(&file->palette, file->out) || !put_models(file))
        return false;
    put_graph(file);
    size_t start = begin_chunk(to, "RGBA");
    for (int i = 1; i <= VOX_COLOR_COUNT; i++)
        put_big_endian(to, file->palette.colors[i % VOX_COLOR_COUNT] << 8 | UINT8_MAX, 4);
    end_chunk(to, start);
    patch(to, children - 4, to->bytes.count - children);
    return true;
}

bool write_vox(outlet *out) {
    vox *file = heap_zeroed(out->file.heap, 1, sizeof *file);
    if (!file)
        return fail_memory(out->error);
    file->out = out;
    file->to = &out->file;
    file->size = karst_clip_size(out->clip);
    bool done = put_all(file);
    karst_free(file->models.items);
    karst_free(file);
    return done;
}
