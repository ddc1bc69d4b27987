#include "render/looks.h"

#include <math.h>
#include <stdlib.h>

#include "karst/glsl.h"
#include "render/memory.h"

typedef struct material_entry {
    uint16_t layer, flags;
    texel mean;
    texel slope_mean; /* of a hillside whose steps have this on their sides */
    uint8_t tint[3], turns;
} material_entry;

static gpu_texture *create_table(gpu *device, gpu_format format, int width, int height,
                                 const void *texels, karst_error *error) {
    gpu_texture_def def = {format, .width = width, .height = height};
    gpu_texture *table = gpu_texture_create(device, &def, error);
    if (table)
        gpu_texture_write(table, (gpu_region){.width = width, .height = height}, texels);
    return table;
}

/* From afar, a slope of blocks that are capped, as grass is, has the colour of the caps. */
static void cap_slopes(material_entry *entries, const pack_set *packs) {
    size_t count = 0;
    const karst_block_def *defs = pack_blocks(packs, &count);
    for (size_t i = 0; i < count; i++) {
        const uint16_t *faces = defs[i].materials;
        uint16_t side = faces[KARST_FACE_NORTH];
        if (!defs[i].model && faces[KARST_FACE_UP] != faces[KARST_FACE_DOWN] &&
            side != faces[KARST_FACE_DOWN])
            entries[side].slope_mean = entries[faces[KARST_FACE_UP]].mean;
    }
    /* What some block wears on top is no mere side. */
    for (size_t i = 0; i < count; i++) {
        material_entry *top = &entries[defs[i].materials[KARST_FACE_UP]];
        if (!defs[i].model)
            top->slope_mean = top->mean;
    }
}

static material_entry entry_of(const pack_material *material, texel mean) {
    material_entry entry = {material->layer, material->flags, .turns = material->turns};
    for (int c = 0; c < 3; c++) {
        entry.tint[c] = material->tint[c];
        mean.channels[c] = (uint8_t)((mean.channels[c] * material->tint[c] + 127) / 255);
    }
    entry.mean = entry.slope_mean = mean;
    return entry;
}

/* Then a pixel is two of the holed mipmap's texels wide, so any driver takes a smaller one. */
static float solid_pixels_of(const layers *all, int picture) {
    int holed = all->holed_sizes[picture];
    if (holed == 1 || all->pictures[picture].frame_count > 1)
        return 0;
    return holed ? (float)holed / 2 : INFINITY;
}

static bool load_materials(looks *tables, gpu *device, const pack_set *packs, karst_error *error) {
    if (!layers_init(&tables->pictures, device, packs, error))
        return false;
    size_t count = 0;
    const pack_material *materials = pack_materials(packs, &count);
    material_entry entries[KARST_MATERIAL_LIMIT] = {0};
    for (size_t i = 0; i < count; i++) {
        entries[i] = entry_of(&materials[i], tables->pictures.means[materials[i].layer]);
        tables->solid_pixels[i] = solid_pixels_of(&tables->pictures, materials[i].layer);
    }
    cap_slopes(entries, packs);
    tables->materials =
        create_table(device, GPU_FORMAT_RGBA32UI, KARST_MATERIAL_LIMIT, 1, entries, error);
    return tables->materials != NULL;
}

static bool load_models(looks *tables, gpu *device, const karst_blocks *blocks,
                        karst_error *error) {
    int rows = karst_glsl_models(blocks, NULL);
    void *texels = render_allocate((size_t)rows * KARST_MODEL_ROW, sizeof(uint32_t[4]), error);
    if (!texels)
        return false;
    karst_glsl_models(blocks, texels);
    tables->models =
        create_table(device, GPU_FORMAT_RGBA32UI, KARST_MODEL_ROW, rows, texels, error);
    free(texels);
    return tables->models != NULL;
}

bool looks_init(looks *tables, gpu *device, const pack_set *packs, const karst_blocks *blocks,
                karst_error *error) {
    return load_materials(tables, device, packs, error) &&
           load_models(tables, device, blocks, error);
}

void looks_free(looks *tables) {
    layers_free(&tables->pictures);
    gpu_texture_destroy(tables->materials);
    gpu_texture_destroy(tables->models);
}
