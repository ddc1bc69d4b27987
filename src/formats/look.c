#include "formats/look.h"

#include "base/error.h"
#include "base/memory.h"
#include "karst/far.h"

#include <math.h>
#include <png.h>
#include <string.h>

/* A few berries among leaves may as well be tinted with them. */
#define NEARLY_ALL 0.85F

bool check_appearance(karst_appearance appearance, karst_error *error) {
    for (size_t i = 0; i < appearance.count; i++) {
        const karst_look *look = &appearance.looks[i];
        if (look->texels && (look->size < 1 || look->size > KARST_LOOK_SIZE_LIMIT))
            return karst_fail(error, KARST_ERROR_INVALID,
                              "the texture of material %zu must be 1 to %d texels wide, not %u", i,
                              KARST_LOOK_SIZE_LIMIT, look->size);
    }
    return true;
}

karst_look look_of_material(karst_appearance appearance, uint16_t material) {
    static const uint8_t GREY[4] = {128, 128, 128, 255}, WHITE[4] = {255, 255, 255, 255};
    karst_look look = material < appearance.count ? appearance.looks[material] : (karst_look){0};
    if (!look.texels) {
        look.texels = look.tinted ? WHITE : GREY;
        look.size = 1;
    }
    if (!look.tinted)
        memcpy(look.tint, WHITE, sizeof look.tint);
    return look;
}

static size_t byte_count(const karst_look *look) {
    return (size_t)look->size * look->size * 4;
}

static float tinted(const karst_look *look, size_t texel, size_t channel) {
    return (float)(look->texels[texel + channel] * look->tint[channel]) / UINT8_MAX;
}

/* From 0 to 1: all of it once green leads red by a sixteenth. */
static float biome_share(const karst_look *look, size_t texel) {
    float lead = (tinted(look, texel, 1) - tinted(look, texel, 0)) / 16;
    return look->follows_biome ? clamp_f32(lead, 0, 1) : 0;
}

uint32_t look_mean_color(const karst_look *look) {
    uint32_t rgb = 0;
    for (size_t channel = 0; channel < 3; channel++) {
        uint64_t sum = 0, weight = 0;
        for (size_t at = 0; at < byte_count(look); at += 4) {
            sum +=
                (uint64_t)look->texels[at + channel] * look->texels[at + 3] * look->tint[channel];
            weight += (uint64_t)look->texels[at + 3] * UINT8_MAX;
        }
        rgb = rgb << 8 | (uint32_t)(weight ? sum / weight : 0);
    }
    return rgb;
}

greenery look_greenery(const karst_look *look) {
    double green = 0, all = 0;
    for (size_t at = 0; look->follows_biome && at < byte_count(look); at += 4) {
        green += (double)biome_share(look, at) * look->texels[at + 3];
        all += look->texels[at + 3];
    }
    return green <= 0 ? GREEN_NOWHERE : green < all * NEARLY_ALL ? GREEN_IN_PART : GREEN_ALL_OVER;
}

static void paint_texels(const karst_look *look, biome_tint biome, uint8_t *texels) {
    for (size_t at = 0; at < byte_count(look); at += 4) {
        float share = biome_share(look, at);
        for (size_t channel = 0; channel < 3; channel++) {
            float gain = 1 + share * ((float)biome.channels[channel] / KARST_TINT_ONE - 1);
            texels[at + channel] = (uint8_t)fminf(tinted(look, at, channel) * gain + 0.5F, 255);
        }
        texels[at + 3] = look->texels[at + 3];
    }
}

bool look_paint(const karst_allocator *heap, const karst_look *look, biome_tint biome,
                byte_list *png, karst_error *error) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = look->size,
                       .height = look->size,
                       .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *texels = heap_allocate(heap, byte_count(look));
    bool done = texels && LIST_RESERVE(heap, *png, size);
    if (done) {
        paint_texels(look, biome, texels);
        done = png_image_write_to_memory(&image, png->items, &size, 0, texels, 0, NULL);
        png->count = size;
    }
    karst_free(texels);
    return done || fail_memory(error);
}
