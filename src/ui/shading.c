#include "ui/shading.h"

#include <math.h>
#include <stdlib.h>

/* How many cells away land can shade, and the radius of the land that a cell is compared with. */
enum { REACH = 6, NEARBY = 3, SPAN = MAP_TILE + 2 * REACH };

/* Colours are sRGB, from 0 to 255. The lights multiply them. */
static const float NOTHING[3] = {24, 28, 36};
static const float SKYLIGHT[3] = {0.44F, 0.49F, 0.60F}, SUNLIGHT[3] = {0.56F, 0.50F, 0.39F};
static const float SHALLOWS[3] = {0.75F, 1.45F, 1.1F}, ABYSS[3] = {0.36F, 0.52F, 0.58F};

typedef struct look {
    float color[3];
    const uint8_t *texture;
    bool glows;
} look;

struct map_palette {
    size_t count;
    look looks[]; /* by block, and then one for the blocks that no pack defines */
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
        karst_fail(error, KARST_ERROR_MEMORY, "out of memory");
        return NULL;
    }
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
        mean_color(made->texture, 0, 0, PACK_TEXTURE_SIZE, made->color);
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
    return &palette->looks[block < palette->count ? block : palette->count];
}

static float larger(float a, float b) {
    return a > b ? a : b;
}

static float smaller(float a, float b) {
    return a < b ? a : b;
}

static float mix(float from, float to, float share) {
    return from + (to - from) * share;
}

/* About the same near 0, and never past 1 either way. */
static float soften(float value) {
    return value / (1 + fabsf(value));
}

/* Heights in widths of a cell, so that differences are slopes. */
typedef struct land {
    float ground[SPAN][SPAN];
    float nearby[SPAN][SPAN]; /* the mean around; only for the tile and one cell more */
} land;

/* The coarser the cells, the more slopes average out, so the more they are exaggerated. */
static float height_scale(int level) {
    return exp2f(-0.68F * (float)level);
}

static void gather_ground(const map_patch *patch, land *around) {
    float scale = height_scale(patch->level);
    for (unsigned z = 0; z < SPAN; z++)
        for (unsigned x = 0; x < SPAN; x++) {
            unsigned row = z + MAP_TILE - REACH, column = x + MAP_TILE - REACH;
            const karst_chart_tile *tile = patch->tiles[row / MAP_TILE][column / MAP_TILE];
            around->ground[z][x] =
                scale * (float)tile->cells[row % MAP_TILE][column % MAP_TILE].height;
        }
}

static void blur_ground(land *around) {
    const float area = (2 * NEARBY + 1) * (2 * NEARBY + 1);
    for (int z = REACH - 1; z <= SPAN - REACH; z++) {
        float sums[SPAN] = {0};
        for (int dz = -NEARBY; dz <= NEARBY; dz++)
            for (int x = 0; x < SPAN; x++)
                sums[x] += around->ground[z + dz][x];
        for (int x = REACH - 1; x <= SPAN - REACH; x++) {
            float sum = 0;
            for (int dx = -NEARBY; dx <= NEARBY; dx++)
                sum += sums[x + dx];
            around->nearby[z][x] = sum / area;
        }
    }
}

/* Each is 1 on open, level ground. */
typedef struct row_light {
    float sun[MAP_TILE], sky[MAP_TILE];
} row_light;

/* The sun is in the north-west, as on every map. Steps of single blocks alone would draw contour
 * lines, so the lie of the land nearby counts too. Hollows see less sky, and ridges more. */
static void light_row(const land *around, int z, row_light *light) {
    const float shadow_drop = 1.5F; /* for each cell along the diagonal */
    const float(*ground)[SPAN] = around->ground, (*nearby)[SPAN] = around->nearby;
    for (int x = REACH; x < REACH + MAP_TILE; x++) {
        float east = 0.3F * (ground[z][x + 1] - ground[z][x - 1]) +
                     0.25F * (nearby[z][x + 1] - nearby[z][x - 1]);
        float south = 0.3F * (ground[z + 1][x] - ground[z - 1][x]) +
                      0.25F * (nearby[z + 1][x] - nearby[z - 1][x]);
        float facing =
            (1 + 0.8F * (east + south)) / sqrtf(1 + 0.6F * (east * east + south * south));
        float shadow = 0;
        for (int step = 1; step <= REACH; step++)
            shadow = larger(shadow,
                            ground[z - step][x - step] - ground[z][x] - shadow_drop * (float)step);
        light->sun[x - REACH] = larger(facing, 0) * (1 - 0.7F * soften(shadow));
        light->sky[x - REACH] = 1 + 0.3F * soften(0.5F * (ground[z][x] - nearby[z][x]));
    }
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
        packed.channels[c] = (uint8_t)smaller(color[c] + 0.5F, 255);
    return packed;
}

static map_color shade_cell(const map_palette *palette, karst_chart_cell cell, float sun,
                            float sky) {
    /* Pale ground has less room to brighten, and would lose its relief to pure white. */
    const look *top = look_of(palette, cell.block);
    float exposure = smaller(1, 222 / larger(top->color[1], 1)), color[3];
    for (int c = 0; c < 3; c++)
        color[c] =
            top->color[c] * (top->glows ? 1 : exposure * (SKYLIGHT[c] * sky + SUNLIGHT[c] * sun));
    if (cell.fluid != KARST_AIR)
        flood(look_of(palette, cell.fluid), cell.depth, sun, color);
    return pack_color(color);
}

void map_shade(const map_palette *palette, const map_patch *patch, map_color *colors,
               size_t stride) {
    land around;
    gather_ground(patch, &around);
    blur_ground(&around);
    for (int z = 0; z < MAP_TILE; z++, colors += stride) {
        row_light light;
        light_row(&around, z + REACH, &light);
        for (int x = 0; x < MAP_TILE; x++)
            colors[x] =
                shade_cell(palette, patch->tiles[1][1]->cells[z][x], light.sun[x], light.sky[x]);
    }
}

static int first_texel(double middle, int side) {
    return (int)fmin(fmax(middle * PACK_TEXTURE_SIZE - side / 2.0 + 0.5, 0),
                     PACK_TEXTURE_SIZE - side);
}

map_color map_add_grain(const map_palette *palette, karst_chart_cell cell, map_color shaded,
                        map_spot spot) {
    karst_block block = cell.fluid != KARST_AIR ? cell.fluid : cell.block;
    const look *top = look_of(palette, block);
    int side = (int)fmin(fmax(spot.width * PACK_TEXTURE_SIZE, 1), PACK_TEXTURE_SIZE);
    float color[3];
    if (block == KARST_AIR || !mean_color(top->texture, first_texel(spot.x, side),
                                          first_texel(spot.z, side), side, color))
        return shaded;
    for (int c = 0; c < 3; c++)
        color[c] *= (float)shaded.channels[c] / larger(top->color[c], 1);
    return pack_color(color);
}
