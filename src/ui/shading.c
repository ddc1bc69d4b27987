#include "ui/shading.h"

#include <math.h>
#include <stdlib.h>

#include "common/failure.h"
#include "common/numbers.h"
#include "ui/hillshade.h"

/* Colours are sRGB, from 0 to 255. The lights multiply them. */
static const float NOTHING[3] = {24, 28, 36};
static const float SHADE[3] = {0.36F, 0.43F, 0.54F}, GLARE[3] = {255, 250, 222};
static const float SHALLOWS[3] = {0.75F, 1.45F, 1.1F}, ABYSS[3] = {0.36F, 0.52F, 0.58F};

typedef struct look {
    float color[3];
    float plain[3]; /* the texture's mean, before the material's tint */
    float exposure; /* pale ground is dimmed, to leave room for its sunlit slopes */
    const uint8_t *texture;
    bool glows, follows_biome;
} look;

struct map_palette {
    const karst_blocks *blocks;
    size_t count;
    look looks[]; /* by block, and then one for the blocks that look like none of those */
};

/* The mean of a square of texels, by their alpha. False if all are clear. */
static bool mean_color(const uint8_t *texture, int x, int y, int side, float color[3]) {
    int sums[3] = {0}, weight = 0;
    for (int row = y; row < y + side; row++)
        for (int column = x; column < x + side; column++) {
            const uint8_t *texel = texture + (row * PACK_TEXTURE_SIZE + column) * 4;
            for (int c = 0; c < 3; c++)
                sums[c] += texel[c] * texel[3];
            weight += texel[3];
        }
    for (int c = 0; c < 3 && weight; c++)
        color[c] = (float)sums[c] / (float)weight;
    return weight > 0;
}

map_palette *map_palette_create(const pack_set *packs, const karst_blocks *blocks,
                                karst_error *error) {
    size_t count = karst_blocks_count(blocks), unused;
    map_palette *palette = calloc(1, sizeof *palette + (count + 1) * sizeof(look));
    if (!palette) {
        fail_memory(error);
        return NULL;
    }
    palette->blocks = blocks;
    palette->count = count;
    const pack_material *materials = pack_materials(packs, &unused);
    for (size_t block = 0; block <= count; block++) {
        pack_material top =
            materials[block < count
                          ? karst_blocks_def(blocks, (karst_block)block)->materials[KARST_FACE_UP]
                          : 0];
        look *made = &palette->looks[block];
        made->texture = pack_textures(packs, &unused) + (size_t)top.layer * PACK_TEXTURE_BYTES;
        made->glows = top.flags & (PACK_MATERIAL_LAVA | PACK_MATERIAL_EMISSIVE);
        mean_color(made->texture, 0, 0, PACK_TEXTURE_SIZE, made->plain);
        for (int c = 0; c < 3; c++)
            made->color[c] = made->plain[c] * (float)top.tint[c] / 255;
        made->exposure = fminf(0.95F, 204 / max_f32(made->color[1], 1));
        made->follows_biome = top.flags & PACK_MATERIAL_BIOME && made->color[1] > made->color[0];
    }
    for (int c = 0; c < 3; c++)
        palette->looks[KARST_AIR].color[c] = NOTHING[c];
    palette->looks[KARST_AIR].glows = true;
    return palette;
}

void map_palette_destroy(map_palette *palette) {
    free(palette);
}

static const look *look_of(const map_palette *palette, karst_block block) {
    karst_block like = karst_blocks_likeness(palette->blocks, block);
    return &palette->looks[like || block == KARST_AIR ? like : palette->count];
}

static float mix(float from, float to, float share) {
    return from + (to - from) * share;
}

/* The bed shows through shallow water, and the water darkens from there down. */
static void flood(const look *fluid, float depth, float sun, float color[3]) {
    float cover = 0.45F + 0.55F * soften(depth * depth / 12), deep = soften(depth / 14);
    for (int c = 0; c < 3; c++) {
        float water = fluid->color[c] * mix(SHALLOWS[c], ABYSS[c], deep) * mix(1, sun, 0.12F);
        color[c] = fluid->glows ? fluid->color[c] : mix(color[c], water, cover);
    }
}

static map_color pack_color(const float color[3]) {
    map_color packed = {{0, 0, 0, 255}};
    for (int c = 0; c < 3; c++)
        packed.channels[c] = (uint8_t)(color[c] < 255 ? color[c] + 0.5F : 255);
    return packed;
}

static map_color shade_cell(const map_palette *palette, karst_chart_cell cell, float sun,
                            float sky) {
    /* Slopes that face the sun pale, where more of the same colour would be garish or clip. */
    const look *top = look_of(palette, cell.block);
    float bright = max_f32(sun - 1, 0), dark = 1.6F * soften(0.85F * max_f32(1 - sun, 0)), color[3];
    for (int c = 0; c < 3; c++) {
        float tint = top->follows_biome ? (float)cell.tint[c] / KARST_CHART_TINT_ONE : 1;
        float level = top->color[c] * tint * top->exposure * sky;
        float lit = mix(level * (1 + 0.3F * bright), GLARE[c], 0.42F * bright);
        color[c] = top->glows ? top->color[c] : lit * mix(1, SHADE[c], dark);
    }
    if (cell.fluid != KARST_AIR)
        flood(look_of(palette, cell.fluid), cell.depth, sun, color);
    return pack_color(color);
}

void map_shade(const map_palette *palette, const map_patch *patch, map_color *colors,
               size_t stride) {
    hillshade light;
    hillshade_find(patch, &light);
    for (int z = 0; z < MAP_TILE; z++, colors += stride)
        for (int x = 0; x < MAP_TILE; x++)
            colors[x] = shade_cell(palette, patch->tiles[1][1]->cells[z][x], light.sun[z][x],
                                   light.sky[z][x]);
}

static int first_texel(double middle, int side) {
    return (int)clamp_f64(middle * PACK_TEXTURE_SIZE - side / 2.0 + 0.5, 0,
                          PACK_TEXTURE_SIZE - side);
}

map_color map_add_grain(const map_palette *palette, karst_chart_cell cell, map_color shaded,
                        map_spot spot) {
    karst_block block = cell.fluid != KARST_AIR ? cell.fluid : cell.block;
    const look *top = look_of(palette, block);
    int side = (int)clamp_f64(spot.width * PACK_TEXTURE_SIZE, 1, PACK_TEXTURE_SIZE);
    float color[3];
    if (block == KARST_AIR || !mean_color(top->texture, first_texel(spot.x, side),
                                          first_texel(spot.z, side), side, color))
        return shaded;
    for (int c = 0; c < 3; c++)
        color[c] *= (float)shaded.channels[c] / max_f32(top->plain[c], 1);
    return pack_color(color);
}
