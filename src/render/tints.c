#include "render/tints.h"

#include <stdlib.h>
#include <string.h>

/* quads.glsl repeats SIZE. The columns come first, then one patch of no tint, then the tiles. */
enum {
    ROW_PATCHES = 128,
    SIZE = ROW_PATCHES * KARST_TINT_SPAN,
    COLUMN_PERIOD = 128, /* more than any view has side by side */
    ROW_COLUMNS = 512,
    NEUTRAL_Y = 2 * COLUMN_PERIOD * COLUMN_PERIOD / ROW_COLUMNS,
    TILES_Y = NEUTRAL_Y + KARST_TINT_SPAN,
    PATCH_COUNT = (SIZE - TILES_Y) / KARST_TINT_SPAN * ROW_PATCHES,
};

bool tints_init(tints *atlas, gpu *device, karst_error *error) {
    gpu_texture_def def = {.width = SIZE, .height = SIZE, .smooth = true};
    atlas->texture = gpu_texture_create(device, &def, error);
    uint8_t *neutral = atlas->texture ? render_allocate(SIZE * TILES_Y, 4, error) : NULL;
    if (!neutral)
        return false;
    memset(neutral, KARST_TINT_ONE, SIZE * TILES_Y * 4);
    gpu_texture_write(atlas->texture, (gpu_region){.width = SIZE, .height = TILES_Y}, neutral);
    free(neutral);
    return page_pool_grow(&atlas->patches, PATCH_COUNT, error);
}

void tints_free(tints *atlas) {
    gpu_texture_destroy(atlas->texture);
    page_pool_free(&atlas->patches);
}

tint_patch tints_of_column(int32_t x, int32_t z) {
    uint32_t index = (uint32_t)z % COLUMN_PERIOD * COLUMN_PERIOD + (uint32_t)x % COLUMN_PERIOD;
    return (tint_patch){(uint16_t)(index % ROW_COLUMNS * 2), (uint16_t)(index / ROW_COLUMNS * 2)};
}

static tint_patch write_patch(tints *atlas, tint_patch patch, int span,
                              const karst_far_mesh *mesh) {
    uint8_t texels[KARST_TINT_SPAN * KARST_TINT_SPAN][4] = {0};
    int step = (KARST_TINT_SPAN - 1) / (span - 1);
    for (int i = 0; i < span * span; i++)
        memcpy(texels[i], mesh->tint[i / span * step][i % span * step], 3);
    gpu_texture_write(atlas->texture,
                      (gpu_region){.x = patch.x, .y = patch.y, .width = span, .height = span},
                      texels);
    return patch;
}

tint_patch tints_add(tints *atlas, karst_tile_pos pos, const karst_far_mesh *mesh) {
    if (pos.level == 0)
        return write_patch(atlas, tints_of_column(pos.x, pos.z), 2, mesh);
    gpu_range taken;
    if (!page_pool_take(&atlas->patches, 1, &taken))
        return (tint_patch){0, NEUTRAL_Y};
    tint_patch patch = {(uint16_t)(taken.first % ROW_PATCHES * KARST_TINT_SPAN),
                        (uint16_t)(taken.first / ROW_PATCHES * KARST_TINT_SPAN + TILES_Y)};
    return write_patch(atlas, patch, KARST_TINT_SPAN, mesh);
}

void tints_remove(tints *atlas, tint_patch patch) {
    if (patch.y < TILES_Y)
        return;
    int index = ((patch.y - TILES_Y) * ROW_PATCHES + patch.x) / KARST_TINT_SPAN;
    page_pool_give(&atlas->patches, (gpu_range){(uint32_t)index, 1});
}
