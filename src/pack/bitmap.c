#include "pack/bitmap.h"

#include <math.h>
#include <string.h>

/* The weakest channel of a grey picture's mean is at least this share of the strongest. Painters
 * like to warm their greys, so it is low. */
#define LEAST_IN_GREY 0.62

typedef struct span {
    int first, end;
} span;

/* The texels whose centres lie under texel `index` of `count`, or else the nearest. */
static span span_under(float start, float length, int index, int count) {
    float step = length / (float)count, low = start + step * (float)index;
    span under = {(int)floorf(low + 0.5F), (int)floorf(low + step + 0.5F)};
    int nearest = (int)floorf(low + step / 2);
    return step > 1 ? under : (span){nearest, nearest + 1};
}

static uint8_t *texel_at(bitmap image, int x, int y) {
    return &image.texels[((size_t)y * (size_t)image.width + (size_t)x) * 4];
}

/* Colours count by their alpha. */
static void find_mean(bitmap image, span across, span down, uint8_t mean[4]) {
    uint64_t sums[3] = {0}, alpha = 0;
    for (int y = down.first < 0 ? 0 : down.first; y < down.end && y < image.height; y++) {
        for (int x = across.first < 0 ? 0 : across.first; x < across.end && x < image.width; x++) {
            const uint8_t *texel = texel_at(image, x, y);
            for (int channel = 0; channel < 3; channel++)
                sums[channel] += (uint64_t)texel[channel] * texel[3];
            alpha += texel[3];
        }
    }
    for (int channel = 0; channel < 3; channel++)
        mean[channel] = (uint8_t)(alpha ? sums[channel] / alpha : 0);
    uint64_t count = (uint64_t)(across.end - across.first) * (uint64_t)(down.end - down.first);
    mean[3] = (uint8_t)(count ? alpha / count : 0);
}

static void find_whole_mean(bitmap image, uint8_t mean[4]) {
    find_mean(image, (span){0, image.width}, (span){0, image.height}, mean);
}

void bitmap_stretch(bitmap to, bitmap from, bitmap_area area) {
    bool same = area.x == 0 && area.y == 0 && area.width == (float)to.width &&
                area.height == (float)to.height && to.width == from.width &&
                to.height == from.height;
    if (same) {
        memcpy(to.texels, from.texels, bitmap_bytes(to));
        return;
    }
    for (int y = 0; y < to.height; y++) {
        span down = span_under(area.y, area.height, y, to.height);
        for (int x = 0; x < to.width; x++)
            find_mean(from, span_under(area.x, area.width, x, to.width), down, texel_at(to, x, y));
    }
}

void bitmap_fill_clear(bitmap image) {
    uint8_t mean[4];
    find_whole_mean(image, mean);
    for (size_t at = 0; at < bitmap_bytes(image); at += 4)
        if (image.texels[at + 3] == 0)
            memcpy(&image.texels[at], mean, 3);
}

void bitmap_tint_if_grey(bitmap image, uint32_t rgb) {
    uint8_t mean[4];
    find_whole_mean(image, mean);
    if (fmin(fmin(mean[0], mean[1]), mean[2]) <
        fmax(fmax(mean[0], mean[1]), mean[2]) * LEAST_IN_GREY)
        return;
    for (size_t at = 0; at < bitmap_bytes(image); at += 4)
        for (size_t channel = 0; channel < 3; channel++)
            image.texels[at + channel] =
                (uint8_t)(image.texels[at + channel] * (rgb >> (16 - 8 * channel) & 255) / 255);
}

void bitmap_overlay(bitmap under, bitmap over) {
    for (size_t at = 0; at < bitmap_bytes(under); at += 4) {
        int alpha = over.texels[at + 3];
        for (size_t i = at; i < at + 3; i++)
            under.texels[i] =
                (uint8_t)((over.texels[i] * alpha + under.texels[i] * (255 - alpha)) / 255);
    }
}

static void take_in(span *around, int at) {
    around->first = at < around->first ? at : around->first;
    around->end = at < around->end ? around->end : at + 1;
}

bitmap_area bitmap_bounds(bitmap image) {
    span across = {image.width, 0}, down = {image.height, 0};
    for (int i = 0; i < image.width * image.height; i++) {
        if (image.texels[i * 4 + 3]) {
            take_in(&across, i % image.width);
            take_in(&down, i / image.width);
        }
    }
    if (across.end == 0)
        return (bitmap_area){0};
    return (bitmap_area){(float)across.first, (float)down.first, (float)(across.end - across.first),
                         (float)(down.end - down.first)};
}
