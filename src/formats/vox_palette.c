#include "formats/vox_palette.h"

#include "base/error.h"
#include "base/memory.h"
#include "formats/color.h"
#include "formats/look.h"

#include <math.h>

typedef struct swatch {
    karst_block block;
    uint32_t rgb;
    color seen;
    float weight;     /* the square root of its cells, so that rare colours still count */
    float difference; /* from its entry so far */
} swatch;

typedef LIST(swatch) swatches;

/* `color` blocks say theirs exactly, so a model that was imported comes back as it was. */
static uint32_t rgb_of(const outlet *out, karst_block block) {
    uint32_t rgb = 0;
    if (color_of_block(out->blocks, block, &rgb))
        return rgb;
    karst_look top = look_of_material(
        out->appearance, karst_blocks_def(out->blocks, block)->materials[KARST_FACE_UP]);
    return look_mean_color(&top);
}

static const swatch *worst_served(const swatches *all) {
    const swatch *worst = NULL;
    for (size_t i = 0; i < all->count; i++) {
        const swatch *one = &all->items[i];
        if (one->difference * one->weight > (worst ? worst->difference * worst->weight : 0))
            worst = one;
    }
    return worst;
}

static void add_entry(vox_palette *palette, swatches *all, swatch chosen, uint8_t entry) {
    palette->colors[entry] = chosen.rgb;
    for (size_t i = 0; i < all->count; i++) {
        swatch *one = &all->items[i];
        float difference = color_difference(one->seen, chosen.seen);
        if (difference < one->difference) {
            one->difference = difference;
            palette->entries[one->block] = entry;
        }
    }
}

/* Each entry goes to the colour that most needs one, so 255 or fewer are all kept. */
bool vox_palette_choose(vox_palette *palette, const outlet *out) {
    swatches all = {0};
    bool listed = true;
    for (karst_block block = KARST_AIR + 1; listed && block < KARST_BLOCK_LIMIT; block++) {
        if (out->counts[block] == 0)
            continue;
        uint32_t rgb = rgb_of(out, block);
        listed = LIST_PUSH(
            out->file.heap, all,
            (swatch){block, rgb, color_of_rgb(rgb), sqrtf((float)out->counts[block]), INFINITY});
    }
    const swatch *next = NULL;
    for (int entry = 1; entry < VOX_COLOR_COUNT && (next = worst_served(&all)); entry++)
        add_entry(palette, &all, *next, (uint8_t)entry);
    karst_free(all.items);
    return listed || fail_memory(out->error);
}
