#include "app/picture.h"

#include "common/failure.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <zlib.h>

static void give_up(png_structp png, const char *reason) {
    (void)reason;
    png_longjmp(png, 1);
}

/* Run lengths after a filter take half the time of png_image's fastest way, in as many bytes. */
static bool encode(png_structp png, png_infop info, int width, int height, const uint8_t *rgba) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_IHDR(png, info, (png_uint_32)width, (png_uint_32)height, 8, PNG_COLOR_TYPE_RGBA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_SUB);
    png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, info);
    for (size_t y = 0; y < (size_t)height; y++)
        png_write_row(png, rgba + y * (size_t)width * 4);
    png_write_end(png, NULL);
    return true;
}

bool picture_write(const char *path, int width, int height, const void *rgba, karst_error *error) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL);
    png_infop info = png_create_info_struct(png);
    FILE *file = info ? fopen(path, "wb") : NULL;
    png_init_io(png, file);
    bool written = file && encode(png, info, width, height, rgba);
    png_destroy_write_struct(&png, &info);
    if (file && fclose(file) != 0)
        written = false;
    return written || fail_system("write", path, error);
}

bool picture_save(gpu *device, gpu_surface surface, const char *path, karst_error *error) {
    uint8_t *rgba = malloc((size_t)surface.width * (size_t)surface.height * 4);
    if (!rgba)
        return karst_fail(error, KARST_ERROR_MEMORY, "out of memory for the picture");
    gpu_read_pixels(device, surface, rgba);
    bool ok =
        gpu_check(device, error) && picture_write(path, surface.width, surface.height, rgba, error);
    free(rgba);
    return ok;
}

static bool name_screenshot(file_path *path, karst_error *error) {
    enum { MOST_IN_A_SECOND = 1000 };
    file_path folder;
    char moment[32];
    time_t now = time(NULL);
    strftime(moment, sizeof moment, "%Y-%m-%d_%H.%M.%S", localtime_r(&now, &(struct tm){0}));
    bool ok = path_of_user("screenshots", &folder, error) &&
              path_format(path, error, "%s/%s.png", folder.text, moment);
    for (int copy = 2; ok && copy <= MOST_IN_A_SECOND && path_exists(path->text); copy++)
        ok = path_format(path, error, "%s/%s_%d.png", folder.text, moment, copy);
    return ok;
}

bool picture_save_screenshot(gpu *device, gpu_surface surface, file_path *path,
                             karst_error *error) {
    return name_screenshot(path, error) && path_make_folders(path, error) &&
           picture_save(device, surface, path->text, error);
}
