#include "pack/materials.h"

#include "pack/names.h"

#include <png.h>
#include <string.h>
#include <unistd.h>

static const char LAYERS[] = "karst.layers";

void materials_add_placeholder(pack_set *packs) {
    static const uint8_t CHECKS[2][4] = {{150, 82, 160, 255}, {58, 44, 70, 255}};
    for (size_t y = 0; y < PACK_TEXTURE_SIZE; y++)
        for (size_t x = 0; x < PACK_TEXTURE_SIZE; x++)
            memcpy(&packs->textures[0][(y * PACK_TEXTURE_SIZE + x) * 4], CHECKS[(x ^ y) / 4 % 2],
                   4);
    packs->texture_count = 1;
    packs->material_count = 1;
}

static void colour_clear_texels(uint8_t *texels) {
    for (int channel = 0; channel < 3; channel++) {
        unsigned sum = 0;
        unsigned weight = 0;
        for (int at = 0; at < PACK_TEXTURE_BYTES; at += 4) {
            sum += (unsigned)texels[at + channel] * texels[at + 3];
            weight += texels[at + 3];
        }
        for (int at = 0; weight > 0 && at < PACK_TEXTURE_BYTES; at += 4)
            if (texels[at + 3] == 0)
                texels[at + channel] = (uint8_t)(sum / weight);
    }
}

static void decode(lua_State *lua, const char *path, uint8_t *texels) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_file(&image, path)) {
        if (image.width != PACK_TEXTURE_SIZE || image.height != PACK_TEXTURE_SIZE) {
            png_image_free(&image);
            script_fail(lua, "%s must be %dx%d pixels, not %dx%d", path, PACK_TEXTURE_SIZE,
                        PACK_TEXTURE_SIZE, (int)image.width, (int)image.height);
        }
        image.format = PNG_FORMAT_RGBA;
        image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB; /* as paint programs mean it; else linear */
        if (png_image_finish_read(&image, NULL, texels, 0, NULL)) {
            colour_clear_texels(texels);
            return;
        }
    }
    script_fail(lua, "%s is not a readable PNG: %s", path, image.message);
}

static const char *push_path(lua_State *lua, const char *what, const char *texture) {
    const pack_set *packs = script_host(lua);
    name_check(lua, what, texture);
    for (size_t i = packs->folder_count; i-- > 0; lua_pop(lua, 1)) {
        const char *path = lua_pushfstring(lua, "%s/textures/%s.png", packs->folders[i], texture);
        if (access(path, F_OK) == 0)
            return path;
    }
    script_fail(lua, "%s: there is no file %s/textures/%s.png", what,
                packs->folders[packs->folder_count - 1], texture);
}

static uint16_t find_layer(lua_State *lua, const char *what, const char *texture) {
    pack_set *packs = script_host(lua);
    const char *path = push_path(lua, what, texture);
    script_push_registry(lua, LAYERS);
    lua_getfield(lua, -1, path);
    uint16_t layer = (uint16_t)lua_tointeger(lua, -1);
    if (layer == 0) {
        if (packs->texture_count == PACK_TEXTURE_LIMIT)
            script_fail(lua, "%s: packs may use at most %d textures between them", what,
                        PACK_TEXTURE_LIMIT - 1);
        layer = (uint16_t)packs->texture_count++;
        decode(lua, path, packs->textures[layer]);
        lua_pushinteger(lua, layer);
        lua_setfield(lua, -3, path);
    }
    lua_pop(lua, 3);
    return layer;
}

_Static_assert(PACK_TEXTURE_LIMIT * 2 * PACK_MATERIAL_EMISSIVE <= KARST_MATERIAL_LIMIT,
               "every layer has room for every mix of flags");

uint16_t materials_find(lua_State *lua, const char *what, const char *texture, uint16_t flags) {
    pack_set *packs = script_host(lua);
    uint16_t layer = find_layer(lua, what, texture);
    for (size_t i = 0; i < packs->material_count; i++)
        if (packs->materials[i].layer == layer && packs->materials[i].flags == flags)
            return (uint16_t)i;
    packs->materials[packs->material_count] = (pack_material){layer, flags};
    return (uint16_t)packs->material_count++;
}
