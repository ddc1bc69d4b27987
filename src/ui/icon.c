#include "ui/icon.h"

#include <math.h>

enum { SAMPLES = 4 }; /* along each side of a pixel */

/* A texture laid on a parallelogram of the icon, whose own sides run from 0 to 1. */
typedef struct facet {
    karst_face face;
    double origin[2], across[2], down[2];
    double shade;
} facet;

#define HALF_WIDTH 0.45
#define RISE 0.225
#define EDGE (1 - 2 * RISE)

static const facet cube[] = {
    {KARST_FACE_UP, {0.5, 0}, {HALF_WIDTH, RISE}, {-HALF_WIDTH, RISE}, 1},
    {KARST_FACE_SOUTH, {0.5 - HALF_WIDTH, RISE}, {HALF_WIDTH, RISE}, {0, EDGE}, 0.84},
    {KARST_FACE_EAST, {0.5, 2 * RISE}, {HALF_WIDTH, -RISE}, {0, EDGE}, 0.64},
};

typedef struct icon {
    const facet *facets;
    size_t facet_count;
    const uint8_t *textures[KARST_FACE_COUNT];
} icon;

/* The whole texture, with the part of it that is not clear as large as fits, in the middle. */
static facet flat_facet(const uint8_t *texture) {
    double low[2] = {1, 1}, high[2] = {0, 0};
    for (int i = 0; i < PACK_TEXTURE_SIZE * PACK_TEXTURE_SIZE; i++) {
        const int texel[2] = {i % PACK_TEXTURE_SIZE, i / PACK_TEXTURE_SIZE};
        for (int axis = 0; axis < 2 && texture[i * 4 + 3]; axis++) {
            low[axis] = fmin(low[axis], (double)texel[axis] / PACK_TEXTURE_SIZE);
            high[axis] = fmax(high[axis], (texel[axis] + 1.0) / PACK_TEXTURE_SIZE);
        }
    }
    double side = 0.9 / fmax(fmax(high[0] - low[0], high[1] - low[1]), 0.5);
    return (facet){KARST_FACE_SOUTH,
                   {0.5 - side * (low[0] + high[0]) / 2, 0.5 - side * (low[1] + high[1]) / 2},
                   {side, 0},
                   {0, side},
                   1};
}

/* Adds the premultiplied colour at one point of the icon. */
static void add_sample(const icon *drawn, double x, double y, double sum[4]) {
    for (const facet *on = drawn->facets; on < drawn->facets + drawn->facet_count; on++) {
        double dx = x - on->origin[0], dy = y - on->origin[1];
        double area = on->across[0] * on->down[1] - on->across[1] * on->down[0];
        double u = (dx * on->down[1] - dy * on->down[0]) / area;
        double v = (dy * on->across[0] - dx * on->across[1]) / area;
        if (u < 0 || u >= 1 || v < 0 || v >= 1)
            continue;
        int index = (int)(v * PACK_TEXTURE_SIZE) * PACK_TEXTURE_SIZE + (int)(u * PACK_TEXTURE_SIZE);
        const uint8_t *texel = drawn->textures[on->face] + index * 4;
        for (int channel = 0; channel < 3; channel++)
            sum[channel] += texel[channel] * on->shade * texel[3] / 255;
        sum[3] += texel[3];
        return;
    }
}

static canvas_color pixel_color(const icon *drawn, int x, int y, int size) {
    double sum[4] = {0};
    for (int row = 0; row < SAMPLES; row++)
        for (int column = 0; column < SAMPLES; column++)
            add_sample(drawn, (x + (column + 0.5) / SAMPLES) / size,
                       (y + (row + 0.5) / SAMPLES) / size, sum);
    const double count = SAMPLES * SAMPLES;
    return (canvas_color){(uint8_t)(sum[0] / count), (uint8_t)(sum[1] / count),
                          (uint8_t)(sum[2] / count), (uint8_t)(sum[3] / count)};
}

static void paint_icon(const void *context, sprite_key key, sprite *made, canvas_color *pixels) {
    const icon_source *source = context;
    const karst_block_def *def = karst_blocks_def(source->blocks, (karst_block)key.id);
    size_t count;
    const pack_material *materials = pack_materials(source->packs, &count);
    const uint8_t *layers = pack_textures(source->packs, &count);
    icon drawn = {.facets = cube, .facet_count = sizeof cube / sizeof *cube};
    for (int face = 0; face < KARST_FACE_COUNT; face++)
        drawn.textures[face] = layers + materials[def->materials[face]].layer * PACK_TEXTURE_BYTES;
    facet flat = flat_facet(drawn.textures[KARST_FACE_SOUTH]);
    if (def->model) {
        drawn.facets = &flat;
        drawn.facet_count = 1;
    }
    made->box = (canvas_rect){0, 0, key.size, key.size};
    for (int y = 0; y < key.size; y++)
        for (int x = 0; x < key.size; x++)
            *pixels++ = pixel_color(&drawn, x, y, key.size);
}

void icon_draw(canvas *flat, const icon_source *source, karst_block block, canvas_rect square) {
    if (block == KARST_AIR)
        return;
    sprite picture = canvas_find_sprite(flat, (sprite_key){SPRITE_ICON, block, square.width},
                                        paint_icon, source);
    canvas_sprite(flat, picture, square.x, square.y, (canvas_color){255, 255, 255, 255});
}
