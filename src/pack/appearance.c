#include "pack/appearance.h"

static uint32_t mean_color(const void *packs, uint16_t number) {
    size_t count = 0;
    pack_material material = pack_materials(packs, &count)[number];
    const uint8_t *texels =
        pack_textures(packs, &count) + (size_t)material.layer * PACK_TEXTURE_BYTES;
    uint32_t rgb = 0;
    for (int channel = 0; channel < 3; channel++) {
        uint64_t sum = 0, weight = 0;
        for (int at = 0; at < PACK_TEXTURE_BYTES; at += 4) {
            sum += (uint64_t)texels[at + channel] * texels[at + 3] * material.tint[channel];
            weight += (uint64_t)texels[at + 3] * UINT8_MAX;
        }
        rgb = rgb << 8 | (uint32_t)(weight ? sum / weight : 0);
    }
    return rgb;
}

karst_appearance pack_appearance(const pack_set *packs) {
    return (karst_appearance){.color = mean_color, .context = packs};
}
