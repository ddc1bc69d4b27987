#include "terrain/image.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* Beyond the edge, the land takes this many blocks to fall by one, but falls within one
 * reflection of the image. */
enum { APRON_RUN = 4, TAPS = 4 };

static const uint16_t *row_of(const image_layer *layer, int32_t z) {
    return layer->samples + (size_t)z * (size_t)layer->width;
}

static bool halve(const karst_allocator *heap, const image_layer *from, image_layer *to) {
    size_t width = (uint32_t)(from->width - 1) / 2 + 1,
           height = (uint32_t)(from->height - 1) / 2 + 1;
    *to = (image_layer){heap_zeroed(heap, height, width * sizeof *to->samples), (int32_t)width,
                        (int32_t)height};
    uint16_t *out = to->samples;
    for (int32_t z = 0; out && z < from->height; z += 2) {
        const uint16_t *north = row_of(from, z);
        const uint16_t *south = row_of(from, min_i32(z + 1, from->height - 1));
        for (int32_t x = 0; x < from->width; x += 2) {
            int32_t east = min_i32(x + 1, from->width - 1);
            *out++ = (uint16_t)((north[x] + north[east] + south[x] + south[east] + 2) / 4);
        }
    }
    return out;
}

static void measure(image *land) {
    const image_layer *full = &land->layers[0];
    int32_t darkest = UINT16_MAX, jump = 0;
    for (int32_t z = 0; z < full->height; z++) {
        const uint16_t *row = row_of(full, z), *north = row_of(full, max_i32(z - 1, 0));
        for (int32_t x = 0; x < full->width; x++) {
            darkest = min_i32(darkest, row[x]);
            jump = max_i32(jump, abs(row[x] - north[x]));
        }
        for (int32_t x = 1; x < full->width; x++)
            jump = max_i32(jump, abs(row[x] - row[x - 1]));
    }
    float rise = land->high - land->low;
    land->darkest = (float)darkest;
    float side = (float)max_i32(full->width, full->height) * land->scale;
    land->apron = max_f32(min_f32(rise * APRON_RUN, side), land->scale);
    /* The curve and the apron are each under twice as steep as their straight lines. */
    land->steepest = 2 * rise * ((float)jump / UINT16_MAX / land->scale + 1 / land->apron);
}

bool image_prepare(const karst_allocator *heap, image *land, const karst_image *source,
                   uint16_t *samples) {
    *land = (image){.layer_count = 1, source->scale, source->low, source->high};
    image_layer *last = land->layers;
    *last = (image_layer){.width = (int32_t)source->width, .height = (int32_t)source->height};
    last->samples = samples;
    measure(land);
    for (; last->width > 1 || last->height > 1; last++, land->layer_count++)
        if (!halve(heap, last, last + 1))
            return false;
    return true;
}

void image_clear(image *land) {
    for (int32_t i = 0; i < land->layer_count; i++)
        karst_free(land->layers[i].samples);
}

/* The pixels that one sample lies among along an axis, and their Catmull-Rom weights. */
typedef struct taps {
    int32_t pixels[TAPS];
    float before, after, beyond; /* of the first, third and fourth; the second has the rest */
    float kept;                  /* of its height above the darkest: 1 within the image */
} taps;

static int32_t reflect(int32_t pixel, int32_t count) {
    pixel = pixel < 0 ? -1 - pixel : pixel;
    return max_i32(pixel < count ? pixel : 2 * count - 1 - pixel, 0);
}

/* The apron is the image's own reflection, sinking: a stretched edge would show as streaks. */
static taps taps_at(const image *land, int32_t layer, bool along_x, int32_t block) {
    const image_layer *full = &land->layers[0], *used = &land->layers[layer];
    double side = along_x ? full->width : full->height;
    double from_centre = (double)block / land->scale;
    double out = clamp_f64((fabs(from_centre) - side / 2) * land->scale / land->apron, 0, 1);
    double place = fabs(from_centre + side / 2);
    place -= 2 * side * (double)(int64_t)(place / (2 * side));
    place = (side - fabs(side - place)) / (1 << layer) + 0.5;
    int32_t third = (int32_t)place;
    float t = (float)(place - third);
    taps found = {.before = ((2 - t) * t - 1) * t / 2,
                  .after = ((4 - 3 * t) * t + 1) * t / 2,
                  .beyond = (t - 1) * t * t / 2,
                  .kept = (float)(1 - out * out * (3 - 2 * out))};
    for (int32_t i = 0; i < TAPS; i++)
        found.pixels[i] = reflect(third - 2 + i, along_x ? used->width : used->height);
    return found;
}

/* By differences, so that level ground stays exactly level. */
static float blend(const taps *at, float first, float second, float third, float fourth) {
    return second + ((first - second) * at->before + (third - second) * at->after +
                     (fourth - second) * at->beyond);
}

static float blend_pixels(const taps *at, const uint16_t *row) {
    return blend(at, row[at->pixels[0]], row[at->pixels[1]], row[at->pixels[2]],
                 row[at->pixels[3]]);
}

/* One row of pixels, blended along x. */
typedef struct blended_row {
    const uint16_t *pixels;
    float values[PLANE_WIDTH];
} blended_row;

static const float *blend_row(blended_row *row, const uint16_t *pixels, const taps *columns) {
    for (int x = 0; row->pixels != pixels && x < PLANE_WIDTH; x++)
        row->values[x] = blend_pixels(&columns[x], pixels);
    row->pixels = pixels;
    return row->values;
}

/* The coarsest whose pixels are no wider than a cell. Level 0 is the real ground. */
static int32_t layer_for(const image *land, int32_t level) {
    int32_t layer = 0;
    while (level > 0 && layer + 1 < land->layer_count &&
           land->scale * (float)(2 << layer) <= (float)(1 << level))
        layer++;
    return layer;
}

static float value_of(const image *land, float sample, float kept) {
    sample = land->darkest + (sample - land->darkest) * kept;
    return clamp_f32(land->low + sample / UINT16_MAX * (land->high - land->low), land->low,
                     land->high);
}

float image_at(const image *land, int32_t x, int32_t z) {
    taps along = taps_at(land, 0, true, x), across = taps_at(land, 0, false, z);
    float rows[TAPS];
    for (int i = 0; i < TAPS; i++)
        rows[i] = blend_pixels(&along, row_of(land->layers, across.pixels[i]));
    return value_of(land, blend(&across, rows[0], rows[1], rows[2], rows[3]),
                    along.kept * across.kept);
}

void image_fill_plane(const image *land, plane_grid grid, float *restrict plane) {
    int32_t layer = layer_for(land, grid.level);
    taps columns[PLANE_WIDTH];
    float kept[PLANE_WIDTH];
    for (int32_t x = 0; x < PLANE_WIDTH; x++) {
        columns[x] = taps_at(land, layer, true, grid.corner.x + (x << grid.level));
        kept[x] = columns[x].kept;
    }
    blended_row recent[TAPS] = {{0}};
    for (int32_t z = 0; z < PLANE_DEPTH; z++, plane += PLANE_WIDTH) {
        taps across = taps_at(land, layer, false, grid.corner.z + (z << grid.level));
        const float *rows[TAPS];
        for (int i = 0; i < TAPS; i++)
            rows[i] = blend_row(&recent[across.pixels[i] % TAPS],
                                row_of(&land->layers[layer], across.pixels[i]), columns);
        for (int x = 0; x < PLANE_WIDTH; x++) {
            float sample = blend(&across, rows[0][x], rows[1][x], rows[2][x], rows[3][x]);
            plane[x] = value_of(land, sample, kept[x] * across.kept);
        }
    }
}

range image_range(const image *land, range sampled, int32_t level) {
    /* A block is within half a cell of a sample along each axis, and a sample of a coarse layer
     * stands for pixels as far off again. */
    float reach = (float)((layer_for(land, level) ? 2 : 1) << level);
    return range_within(range_padded(sampled, land->steepest * reach),
                        (range){land->low, land->high});
}
