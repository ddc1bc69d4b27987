#include "ui/photo.h"

#include <math.h>
#include <stdlib.h>

#include "common/numbers.h"

typedef struct order {
    photo_loader *load;
    const void *source;
    int height, radius;
} order;

static canvas_color mean_color(const photo *from, canvas_rect part, double cover) {
    enum { SAMPLES = 4 };
    int sums[3] = {0};
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        canvas_color found =
            from->pixels[(part.y * SAMPLES + i / SAMPLES) * PHOTO_HEIGHT / (part.height * SAMPLES)]
                        [(part.x * SAMPLES + i % SAMPLES) * PHOTO_WIDTH / (part.width * SAMPLES)];
        sums[0] += found.r;
        sums[1] += found.g;
        sums[2] += found.b;
    }
    double weight = cover / (SAMPLES * SAMPLES);
    return (canvas_color){(uint8_t)(sums[0] * weight), (uint8_t)(sums[1] * weight),
                          (uint8_t)(sums[2] * weight), (uint8_t)(255 * cover)};
}

static double past_corner(int at, int length, int radius) {
    return fmax(fabs(at + 0.5 - length / 2.0) - (length / 2.0 - radius), 0);
}

static void paint_photo(const void *context, sprite_key key, sprite *made, canvas_color *pixels) {
    const order *asked = context;
    int width = key.size, height = asked->height, radius = asked->radius;
    photo *loaded = malloc(sizeof *loaded);
    bool found = loaded && asked->load(asked->source, loaded);
    if (found)
        made->box = (canvas_rect){0, 0, width, height};
    for (int y = 0; found && y < height; y++)
        for (int x = 0; x < width; x++) {
            double out = hypot(past_corner(x, width, radius), past_corner(y, height, radius));
            *pixels++ = mean_color(loaded, (canvas_rect){x, y, width, height},
                                   clamp_f64(radius + 0.5 - out, 0, 1));
        }
    free(loaded);
}

void photo_draw(const pen *draw, canvas_rect rect, uint32_t id, photo_loader *load,
                const void *source) {
    if (!canvas_shows(draw->flat, rect))
        return;
    order asked = {load, source, rect.height, pen_pixels(draw, RADIUS - 3)};
    sprite found = canvas_find_sprite(draw->flat, (sprite_key){SPRITE_PICTURE, id, rect.width},
                                      paint_photo, &asked);
    canvas_sprite(draw->flat, found, rect.x, rect.y, (canvas_color){255, 255, 255, 255});
}
