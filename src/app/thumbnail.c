#include "app/thumbnail.h"

#include <png.h>
#include <stdlib.h>

/* It is drawn at twice its size, which smooths its edges. */
enum { DRAWN_WIDTH = 2 * PHOTO_WIDTH, DRAWN_HEIGHT = 2 * PHOTO_HEIGHT };

typedef struct darkroom {
    uint8_t drawn[DRAWN_HEIGHT][DRAWN_WIDTH][4];
    uint8_t halved[PHOTO_HEIGHT][PHOTO_WIDTH][3];
} darkroom;

static bool draw_view(scene *seen, darkroom *work) {
    gpu_surface window = seen->surface;
    gpu_target *target = gpu_target_create(seen->device, DRAWN_WIDTH, DRAWN_HEIGHT, NULL);
    seen->surface = (gpu_surface){target, DRAWN_WIDTH, DRAWN_HEIGHT};
    render_frame frame = scene_frame(seen, scene_player_camera(seen->game));
    bool drawn = target && scene_draw(seen, &frame, &(karst_error){0}) &&
                 renderer_stats(seen->renderer).quads_drawn > 0;
    if (drawn)
        gpu_read_pixels(seen->device, seen->surface, &work->drawn[0][0][0]);
    seen->surface = window;
    gpu_target_destroy(target);
    return drawn && gpu_check(seen->device, NULL);
}

static thumbnail encode(darkroom *work) {
    for (int y = 0; y < DRAWN_HEIGHT; y += 2)
        for (int x = 0; x < DRAWN_WIDTH; x += 2)
            for (int c = 0; c < 3; c++)
                work->halved[y / 2][x / 2][c] =
                    (uint8_t)((work->drawn[y][x][c] + work->drawn[y][x + 1][c] +
                               work->drawn[y + 1][x][c] + work->drawn[y + 1][x + 1][c]) /
                              4);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = PHOTO_WIDTH,
                       .height = PHOTO_HEIGHT,
                       .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = malloc(size);
    if (bytes && png_image_write_to_memory(&image, bytes, &size, 0, work->halved, 0, NULL))
        return (thumbnail){bytes, size};
    free(bytes);
    return (thumbnail){0};
}

thumbnail thumbnail_take(scene *seen) {
    darkroom *work = malloc(sizeof *work);
    thumbnail taken = work && draw_view(seen, work) ? encode(work) : (thumbnail){0};
    free(work);
    return taken;
}

bool thumbnail_load(const void *info, photo *loaded) {
    const karst_save_info *save = info;
    png_image image = {.version = PNG_IMAGE_VERSION};
    bool fits = save->picture &&
                png_image_begin_read_from_memory(&image, save->picture, save->picture_size) &&
                image.width == PHOTO_WIDTH && image.height == PHOTO_HEIGHT;
    image.format = PNG_FORMAT_RGBA;
    bool read = fits && png_image_finish_read(&image, NULL, loaded->pixels, 0, NULL);
    png_image_free(&image);
    return read;
}
