/* Binary glTF 2.0: a header, a chunk of JSON, and a chunk of the data that it describes. Part n has
 * material, texture and image n. */
#include "base/error.h"
#include "base/memory.h"
#include "formats/glb_model.h"
#include "karst/watch.h"
#include "world/boxes.h"
#include "world/checks.h"

#include <cJSON.h>
#include <string.h>

/* OpenGL's numbers, which glTF borrows. */
enum {
    UNSIGNED_BYTE = 5121,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    NEAREST = 9728,
    NEAREST_MIPMAP_LINEAR = 9986,
    ARRAY_BUFFER = 34962,
    ELEMENT_ARRAY_BUFFER = 34963,
};

enum { HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8, ALIGNMENT = 4 };

/* Low, so that thin things outlast their mipmaps. */
#define ALPHA_CUTOFF 0.2
#define LIQUID_ROUGHNESS 0.25

/* Building on a NULL does nothing, so one check at the end will do. */
typedef struct document {
    cJSON *root;
    bool failed;
    int view_count, accessor_count;
    size_t data_bytes; /* that the views cover */
} document;

/* With no `key`, the parent is an array. */
static cJSON *put(document *doc, cJSON *parent, const char *key, cJSON *item) {
    if (key ? cJSON_AddItemToObjectCS(parent, key, item) : cJSON_AddItemToArray(parent, item))
        return item;
    cJSON_Delete(item);
    doc->failed = true;
    return NULL;
}

static void put_number(document *doc, cJSON *parent, const char *key, double number) {
    put(doc, parent, key, cJSON_CreateNumber(number));
}

static void put_text(document *doc, cJSON *parent, const char *key, const char *text) {
    put(doc, parent, key, cJSON_CreateString(text));
}

static cJSON *put_object(document *doc, cJSON *parent, const char *key) {
    return put(doc, parent, key, cJSON_CreateObject());
}

/* The array is made with its first entry, since glTF allows no empty ones. */
static cJSON *add_entry(document *doc, cJSON *parent, const char *key) {
    cJSON *array = cJSON_GetObjectItemCaseSensitive(parent, key);
    return put_object(doc, array ? array : put(doc, parent, key, cJSON_CreateArray()), NULL);
}

static size_t aligned(size_t bytes) {
    return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static cJSON *add_view(document *doc, size_t bytes) {
    cJSON *view = add_entry(doc, doc->root, "bufferViews");
    put_number(doc, view, "buffer", 0);
    put_number(doc, view, "byteOffset", (double)doc->data_bytes);
    put_number(doc, view, "byteLength", (double)bytes);
    doc->data_bytes += aligned(bytes);
    doc->view_count++;
    return view;
}

typedef struct field {
    const char *name, *type;
    int component;
    size_t offset;
} field;

/* Of the last view. `user` gets its number. */
static cJSON *add_accessor(document *doc, cJSON *user, field read, size_t count) {
    cJSON *accessor = add_entry(doc, doc->root, "accessors");
    put_number(doc, user, read.name, doc->accessor_count++);
    put_number(doc, accessor, "bufferView", doc->view_count - 1);
    put_number(doc, accessor, "byteOffset", (double)read.offset);
    put_number(doc, accessor, "componentType", read.component);
    put_number(doc, accessor, "count", (double)count);
    put_text(doc, accessor, "type", read.type);
    return accessor;
}

static void add_geometry(document *doc, cJSON *primitive, const glb_part *part) {
    static const field POSITION = {"POSITION", "VEC3", FLOAT, offsetof(glb_vertex, position)},
                       NORMAL = {"NORMAL", "VEC3", FLOAT, offsetof(glb_vertex, normal)},
                       UV = {"TEXCOORD_0", "VEC2", FLOAT, offsetof(glb_vertex, uv)},
                       COLOR = {"COLOR_0", "VEC3", UNSIGNED_BYTE, offsetof(glb_vertex, color)},
                       INDICES = {"indices", "SCALAR", UNSIGNED_INT, 0};
    cJSON *view = add_view(doc, part->vertices.count);
    put_number(doc, view, "byteStride", (double)glb_vertex_size(part));
    put_number(doc, view, "target", ARRAY_BUFFER);
    cJSON *attributes = put_object(doc, primitive, "attributes");
    cJSON *positions = add_accessor(doc, attributes, POSITION, part->vertex_count);
    put(doc, positions, "min", cJSON_CreateFloatArray(part->low, 3));
    put(doc, positions, "max", cJSON_CreateFloatArray(part->high, 3));
    add_accessor(doc, attributes, NORMAL, part->vertex_count);
    add_accessor(doc, attributes, UV, part->vertex_count);
    if (part->colored)
        put(doc, add_accessor(doc, attributes, COLOR, part->vertex_count), "normalized",
            cJSON_CreateTrue());
    view = add_view(doc, part->indices.count * sizeof(uint32_t));
    put_number(doc, view, "target", ELEMENT_ARRAY_BUFFER);
    add_accessor(doc, primitive, INDICES, part->indices.count);
}

static void add_texture(document *doc, int number, size_t png_bytes) {
    add_view(doc, png_bytes);
    cJSON *image = add_entry(doc, doc->root, "images");
    put_number(doc, image, "bufferView", doc->view_count - 1);
    put_text(doc, image, "mimeType", "image/png");
    cJSON *texture = add_entry(doc, doc->root, "textures");
    put_number(doc, texture, "source", number);
    put_number(doc, texture, "sampler", 0);
}

static void add_material(document *doc, int number, const glb_part *part) {
    static const float BLACK[4] = {0, 0, 0, 1}, WHITE[3] = {1, 1, 1};
    cJSON *material = add_entry(doc, doc->root, "materials");
    if (part->look.name)
        put_text(doc, material, "name", part->look.name);
    cJSON *surface = put_object(doc, material, "pbrMetallicRoughness");
    put_number(doc, put_object(doc, surface, "baseColorTexture"), "index", number);
    put_number(doc, surface, "metallicFactor", 0);
    if (part->look.glows) {
        /* Light that fell on it as well would bleach it. */
        put(doc, surface, "baseColorFactor", cJSON_CreateFloatArray(BLACK, 4));
        put_number(doc, put_object(doc, material, "emissiveTexture"), "index", number);
        put(doc, material, "emissiveFactor", cJSON_CreateFloatArray(WHITE, 3));
    }
    if (part->look.liquid) {
        put_number(doc, surface, "roughnessFactor", LIQUID_ROUGHNESS);
        put(doc, material, "doubleSided", cJSON_CreateTrue());
    }
    if (part->pass != KARST_PASS_OPAQUE)
        put_text(doc, material, "alphaMode", part->pass == KARST_PASS_CUTOUT ? "MASK" : "BLEND");
    if (part->pass == KARST_PASS_CUTOUT)
        put_number(doc, material, "alphaCutoff", ALPHA_CUTOFF);
}

static void add_parts(document *doc, const glb_model *model, const byte_list *pictures) {
    cJSON *mesh = add_entry(doc, doc->root, "meshes");
    for (int i = 0; i < (int)model->parts.count; i++) {
        cJSON *primitive = add_entry(doc, mesh, "primitives");
        put_number(doc, primitive, "material", i);
        add_geometry(doc, primitive, &model->parts.items[i]);
        add_texture(doc, i, pictures[i].count);
        add_material(doc, i, &model->parts.items[i]);
    }
    cJSON *sampler = add_entry(doc, doc->root, "samplers");
    put_number(doc, sampler, "magFilter", NEAREST);
    put_number(doc, sampler, "minFilter", NEAREST_MIPMAP_LINEAR);
    put_number(doc, add_entry(doc, doc->root, "buffers"), "byteLength", (double)doc->data_bytes);
}

/* NULL when memory runs out. */
static char *describe(document *doc, const glb_model *model, const byte_list *pictures) {
    doc->root = cJSON_CreateObject();
    cJSON *asset = put_object(doc, doc->root, "asset");
    put_text(doc, asset, "version", "2.0");
    put_text(doc, asset, "generator", "Karst");
    put_number(doc, doc->root, "scene", 0);
    put(doc, add_entry(doc, doc->root, "scenes"), "nodes", cJSON_CreateIntArray((int[]){0}, 1));
    cJSON *node = add_entry(doc, doc->root, "nodes");
    put_text(doc, node, "name", "Karst");
    if (model->parts.count > 0) {
        put_number(doc, node, "mesh", 0);
        add_parts(doc, model, pictures);
    }
    char *text = doc->failed ? NULL : cJSON_PrintUnformatted(doc->root);
    cJSON_Delete(doc->root);
    return text;
}

/* The file has room. Every machine that Karst runs on is little-endian, as glTF is. */
static void append(byte_list *file, const void *bytes, size_t count, char padding) {
    memcpy(&file->items[file->count], bytes, count);
    memset(&file->items[file->count + count], padding, aligned(count) - count);
    file->count += aligned(count);
}

static void append_chunk_header(byte_list *file, size_t bytes, const char type[4]) {
    append(file, &(uint32_t){(uint32_t)bytes}, 4, 0);
    append(file, type, 4, 0);
}

/* Each part is let go once it is in the file, so that the model is not held twice. */
static void append_parts(byte_list *file, glb_model *model, const byte_list *pictures) {
    for (size_t i = 0; i < model->parts.count; i++) {
        glb_part *part = &model->parts.items[i];
        append(file, part->vertices.items, part->vertices.count, 0);
        append(file, part->indices.items, part->indices.count * sizeof(uint32_t), 0);
        append(file, pictures[i].items, pictures[i].count, 0);
        karst_free(part->vertices.items);
        karst_free(part->indices.items);
        *part = (glb_part){0};
    }
}

static bool assemble(outlet *out, glb_model *model, const byte_list *pictures) {
    document doc = {0};
    char *text = describe(&doc, model, pictures);
    if (!text)
        return fail_memory(out->error);
    size_t text_bytes = aligned(strlen(text));
    size_t total = HEADER_BYTES + CHUNK_HEADER_BYTES + text_bytes +
                   (doc.data_bytes ? CHUNK_HEADER_BYTES + doc.data_bytes : 0);
    byte_list *file = &out->file.bytes;
    bool fits = glb_check_size(total, out->error) &&
                (LIST_RESERVE(out->file.heap, *file, total) || fail_memory(out->error));
    if (fits) {
        append(file, "glTF", 4, 0);
        append(file, (uint32_t[]){2, (uint32_t)total}, 8, 0);
        append_chunk_header(file, text_bytes, "JSON");
        append(file, text, strlen(text), ' ');
        if (doc.data_bytes)
            append_chunk_header(file, doc.data_bytes, "BIN");
        append_parts(file, model, pictures);
    }
    cJSON_free(text);
    return fits;
}

static bool paint_and_assemble(outlet *out, glb_model *model) {
    size_t count = model->parts.count;
    byte_list *pictures = heap_zeroed(out->file.heap, count + 1, sizeof *pictures);
    if (!pictures)
        return fail_memory(out->error);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const glb_part *part = &model->parts.items[i];
        ok = karst_world_progress(out->world, (double)i / (double)count, out->error) &&
             look_paint(out->file.heap, &part->look, part->biome, &pictures[i], out->error);
    }
    ok = ok && assemble(out, model, pictures);
    for (size_t i = 0; i < count; i++)
        karst_free(pictures[i].items);
    karst_free(pictures);
    return ok;
}

bool glb_holds(karst_box box, karst_error *error) {
    if (!check_box(box, error))
        return false;
    karst_pos size = box_size(box);
    return max_i32(size.x, size.z) <= KARST_GLB_SIDE_LIMIT ||
           karst_fail(error, KARST_ERROR_INVALID,
                      "a .glb can be at most %d blocks along x and z, not %d x %d",
                      KARST_GLB_SIDE_LIMIT, size.x, size.z);
}

bool write_glb(outlet *out) {
    glb_model model = {0};
    bool written = glb_model_make(&model, out) && paint_and_assemble(out, &model);
    glb_model_free(&model);
    return written;
}
