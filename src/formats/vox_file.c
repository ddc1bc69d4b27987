#include "formats/vox_file.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/words.h"

#include <stdlib.h>

const vox_transform VOX_IDENTITY = {.axis = {0, 1, 2}, .sign = {1, 1, 1}};

/* What is wanted of a dictionary. */
typedef struct attributes {
    int32_t hidden, frame, rotation, shift[3];
} attributes;

/* A cube of six levels without its black, then ramps of red, green, blue and grey. */
static void use_default_colors(uint32_t colors[VOX_COLOR_COUNT]) {
    static const uint32_t RAMPS[] = {0x110000, 0x001100, 0x000011, 0x111111};
    size_t count = 1;
    for (uint32_t i = 215; i > 0; i--)
        colors[count++] = 0x33 * (i / 36 << 16 | i / 6 % 6 << 8 | i % 6);
    for (size_t ramp = 0; ramp < LENGTH(RAMPS); ramp++)
        for (uint32_t level = 14; level > 0; level--)
            if (level % 3 != 0)
                colors[count++] = RAMPS[ramp] * level;
}

static word take_text(byte_reader *from) {
    uint32_t length = take_little_u32(from);
    const uint8_t *text = take_bytes(from, length);
    return text ? (word){(const char *)text, length} : (word){"", 0};
}

static void read_numbers(word value, int32_t *numbers, size_t count) {
    char text[64] = "", *cursor = text;
    memcpy(text, value.text, value.length < sizeof text ? value.length : sizeof text - 1);
    for (size_t i = 0; i < count; i++) {
        long long number = strtoll(cursor, &cursor, 10);
        numbers[i] = number < -INT32_MAX  ? -INT32_MAX
                     : number > INT32_MAX ? INT32_MAX
                                          : (int32_t)number;
    }
}

static attributes take_attributes(byte_reader *from) {
    attributes found = {.rotation = 1 << 2};
    for (uint32_t left = take_little_u32(from); left > 0 && !from->overrun; left--) {
        word key = take_text(from), value = take_text(from);
        if (word_is(key, "_hidden"))
            read_numbers(value, &found.hidden, 1);
        else if (word_is(key, "_f"))
            read_numbers(value, &found.frame, 1);
        else if (word_is(key, "_r"))
            read_numbers(value, &found.rotation, 1);
        else if (word_is(key, "_t"))
            read_numbers(value, found.shift, 3);
    }
    return found;
}

/* Frames need not be in order. A shape has a model before each frame's attributes. */
static attributes take_first_frame(byte_reader *from, vox_node *node) {
    attributes first = take_attributes(&(byte_reader){0});
    uint32_t count = take_little_u32(from);
    for (uint32_t i = 0; i < count && !from->overrun; i++) {
        uint32_t model = node->is_shape ? take_little_u32(from) : 0;
        attributes frame = take_attributes(from);
        if (i == 0 || frame.frame < first.frame) {
            first = frame;
            node->model = model;
        }
    }
    node->later_frames = count > 0 ? count - 1 : 0;
    return first;
}

/* A rotation holds the column of the first two rows' entries, then the sign of each row. */
static bool set_transform(vox_transform *transform, attributes frame, karst_error *error) {
    int first = frame.rotation & 3, second = frame.rotation >> 2 & 3;
    if (first == second || first == 3 || second == 3)
        return fail_damaged(error, "%d is not a rotation", frame.rotation);
    *transform = (vox_transform){.axis = {first, second, 3 - first - second}};
    for (int row = 0; row < 3; row++) {
        transform->sign[row] = frame.rotation >> (4 + row) & 1 ? -1 : 1;
        transform->shift[row] = frame.shift[row];
    }
    return true;
}

static byte_reader take_part(byte_reader *from, uint64_t size) {
    const uint8_t *start = take_bytes(from, size);
    return (byte_reader){.at = start, .left = start ? size : 0};
}

static bool read_node(vox_file *file, word kind, byte_reader *from, karst_error *error) {
    uint32_t id = take_little_u32(from);
    if (map_get(&file->nodes, id))
        return fail_damaged(error, "it has node %u twice", id);
    vox_node *node = heap_allocate(file->heap, sizeof *node);
    if (!node || !map_put(file->heap, &file->nodes, id, node)) {
        karst_free(node);
        return fail_memory(error);
    }
    *node = (vox_node){.transform = VOX_IDENTITY,
                       .layer = UINT32_MAX,
                       .model = UINT32_MAX,
                       .hidden = take_attributes(from).hidden,
                       .is_shape = word_is(kind, "nSHP")};
    if (word_is(kind, "nGRP")) {
        node->children = take_part(from, 4 * (uint64_t)take_little_u32(from));
        return true;
    }
    if (!node->is_shape) {
        node->children = take_part(from, 4);
        take_little_u32(from);
        node->layer = take_little_u32(from);
    }
    return set_transform(&node->transform, take_first_frame(from, node), error);
}

static bool read_size(vox_file *file, byte_reader *from, karst_error *error) {
    vox_model model = {.low = {UINT8_MAX, UINT8_MAX, UINT8_MAX}};
    for (int axis = 0; axis < 3; axis++)
        if ((model.size[axis] = take_little_u32(from)) > UINT16_MAX)
            return fail_damaged(error, "a model is too large, at %u across", model.size[axis]);
    return LIST_PUSH(file->heap, file->models, model) || fail_memory(error);
}

static bool read_voxels(vox_file *file, byte_reader *from, karst_error *error) {
    vox_model *model = file->models.count ? &file->models.items[file->models.count - 1] : NULL;
    if (!model || model->voxels)
        return fail_damaged(error, "a model has no size");
    model->voxel_count = take_little_u32(from);
    model->voxels = take_bytes(from, 4 * (uint64_t)model->voxel_count);
    for (size_t i = 0; model->voxels && i < model->voxel_count; i++) {
        const uint8_t *voxel = model->voxels + 4 * i;
        for (int axis = 0; voxel[3] && axis < 3; axis++) {
            model->low[axis] = voxel[axis] < model->low[axis] ? voxel[axis] : model->low[axis];
            model->high[axis] = voxel[axis] > model->high[axis] ? voxel[axis] : model->high[axis];
        }
    }
    return true;
}

static bool read_chunk(vox_file *file, word kind, byte_reader *from, karst_error *error) {
    if (word_is(kind, "SIZE"))
        return read_size(file, from, error);
    if (word_is(kind, "XYZI"))
        return read_voxels(file, from, error);
    if (word_is(kind, "nTRN") || word_is(kind, "nGRP") || word_is(kind, "nSHP"))
        return read_node(file, kind, from, error);
    if (word_is(kind, "LAYR")) {
        uint32_t id = take_little_u32(from);
        return !take_attributes(from).hidden ||
               map_put(file->heap, &file->hidden_layers, id, file) || fail_memory(error);
    }
    /* Its first entry is colour 1. */
    for (int i = 1; word_is(kind, "RGBA") && i < VOX_COLOR_COUNT; i++)
        file->colors[i] = (uint32_t)(take_big_endian(from, 4) >> 8);
    return true;
}

/* Only MAIN has children, so they are read as if they followed it. */
bool vox_open(const karst_allocator *heap, vox_file *file, byte_reader bytes, karst_error *error) {
    *file = (vox_file){.heap = heap};
    use_default_colors(file->colors);
    take_little_u32(&bytes); /* versions differ only in the chunks that they add */
    do {
        word kind = {(const char *)take_bytes(&bytes, 4), 4};
        uint32_t size = take_little_u32(&bytes), children_size = take_little_u32(&bytes);
        byte_reader content = take_part(&bytes, size);
        if (bytes.overrun || children_size > bytes.left)
            return fail_cut_short(error);
        if (word_is(kind, "MAIN") && children_size > 0)
            bytes.left = children_size;
        if (!read_chunk(file, kind, &content, error))
            return false;
        if (content.overrun)
            return fail_damaged(error, "its %.4s chunk is too short", kind.text);
        if (file->models.count + file->nodes.count + file->hidden_layers.count > VOX_NODE_LIMIT)
            return karst_fail(error, KARST_ERROR_INVALID, "it has more than %d models and nodes",
                              VOX_NODE_LIMIT);
    } while (bytes.left > 0);
    return true;
}

void vox_close(vox_file *file) {
    size_t cursor = 0;
    for (void *node; (node = map_next(&file->nodes, &cursor));)
        karst_free(node);
    map_clear(&file->nodes);
    map_clear(&file->hidden_layers);
    karst_free(file->models.items);
}
