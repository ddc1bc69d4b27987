#include "app/picture.h"

#include "common/failure.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

bool picture_write(const char *path, int width, int height, const void *rgba, karst_error *error) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGBA,
                       .flags = PNG_IMAGE_FLAG_FAST};
    FILE *file = fopen(path, "wb");
    bool written = file && png_image_write_to_stdio(&image, file, 0, rgba, 0, NULL);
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
