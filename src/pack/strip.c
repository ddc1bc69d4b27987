#include "pack/strip.h"

#include "common/failure.h"

#include <cJSON.h>
#include <limits.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

enum {
    PNG_BYTE_LIMIT = 32 << 20,
    MCMETA_BYTE_LIMIT = 1 << 20,
    WIDTH_LIMIT = 512,
    TEXEL_LIMIT = 1 << 24,
    FRAME_LIMIT = 1024,
    TICK_LIMIT = 1 << 20, /* for one step */
};

static bool fail_png(const png_image *png, karst_error *error) {
    return karst_fail(error, KARST_ERROR_CORRUPT, "it is not a readable PNG (%s)", png->message);
}

static bool decode(archive_file file, bitmap *image, karst_error *error) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (file.size == 0)
        return karst_fail(error, KARST_ERROR_CORRUPT, "it is empty");
    if (!png_image_begin_read_from_memory(&png, file.bytes, file.size))
        return fail_png(&png, error);
    if (png.width > WIDTH_LIMIT || (uint64_t)png.width * png.height > TEXEL_LIMIT) {
        png_image_free(&png);
        return karst_fail(error, KARST_ERROR_INVALID,
                          "it is %ux%u; the limits are %d pixels across and %d million in all",
                          png.width, png.height, WIDTH_LIMIT, TEXEL_LIMIT / 1000000);
    }
    *image = (bitmap){(int)png.width, (int)png.height, malloc((size_t)png.width * png.height * 4)};
    if (!image->texels) {
        png_image_free(&png);
        return fail_memory(error);
    }
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    return png_image_finish_read(&png, NULL, image->texels, 0, NULL) || fail_png(&png, error);
}

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

/* Leaves `value` as it is if there is no such member. */
static bool read_count(const cJSON *object, const char *key, int *value, karst_error *error) {
    const cJSON *number = member(object, key);
    if (number &&
        (!cJSON_IsNumber(number) || number->valueint < 1 || number->valueint > TICK_LIMIT))
        return karst_fail(error, KARST_ERROR_INVALID, "\"%s\" must be a number from 1 to %d", key,
                          TICK_LIMIT);
    if (number)
        *value = number->valueint;
    return true;
}

/* Frames are square unless a side is given, and then the other is the whole picture's. */
static bool cut_frames(strip *read, const cJSON *animation, karst_error *error) {
    int width = read->image.width, height = read->image.height;
    bool given = member(animation, "width") || member(animation, "height");
    read->frame_width = given || width < height ? width : height;
    read->frame_height = given ? height : read->frame_width;
    if (!read_count(animation, "width", &read->frame_width, error) ||
        !read_count(animation, "height", &read->frame_height, error))
        return false;
    if (width % read->frame_width || height % read->frame_height)
        return karst_fail(error, KARST_ERROR_INVALID, "%dx%d pixels are not whole frames of %dx%d",
                          width, height, read->frame_width, read->frame_height);
    read->frame_count = width / read->frame_width * (height / read->frame_height);
    return read->frame_count <= FRAME_LIMIT ||
           karst_fail(error, KARST_ERROR_INVALID, "%d frames are more than the limit of %d",
                      read->frame_count, FRAME_LIMIT);
}

/* As in Minecraft, a frame that the picture lacks is passed over. */
static bool add_step(strip *read, const cJSON *entry, int ticks, karst_error *error) {
    const cJSON *index = cJSON_IsObject(entry) ? member(entry, "index") : entry;
    if (!index || !cJSON_IsNumber(index))
        return karst_fail(error, KARST_ERROR_INVALID,
                          "each of \"frames\" must be a number, or have an \"index\"");
    if (!read_count(entry, "time", &ticks, error))
        return false;
    if (index->valueint >= 0 && index->valueint < read->frame_count)
        read->steps[read->step_count++] = (pack_step){index->valueint, ticks};
    return true;
}

static bool read_steps(strip *read, const cJSON *animation, karst_error *error) {
    const cJSON *listed = member(animation, "frames");
    int ticks = 1;
    read->steps =
        calloc((size_t)cJSON_GetArraySize(listed) + (size_t)read->frame_count, sizeof *read->steps);
    if (!read->steps)
        return fail_memory(error);
    if (!read_count(animation, "frametime", &ticks, error))
        return false;
    for (const cJSON *entry = listed ? listed->child : NULL; entry; entry = entry->next)
        if (!add_step(read, entry, ticks, error))
            return false;
    if (read->step_count > 0)
        return true;
    for (int frame = 0; frame < read->frame_count; frame++)
        read->steps[read->step_count++] = (pack_step){frame, ticks};
    return true;
}

static bool read_animation(strip *read, archive_file file, karst_error *error) {
    cJSON *root = file.bytes ? cJSON_ParseWithLength((const char *)file.bytes, file.size) : NULL;
    if (file.bytes && !root)
        return karst_fail(error, KARST_ERROR_CORRUPT, "it is not valid JSON");
    const cJSON *animation = member(root, "animation");
    bool ok = cut_frames(read, animation, error) && read_steps(read, animation, error);
    cJSON_Delete(root);
    return ok;
}

bool strip_exists(archive *source, const char *name) {
    char png_name[NAME_MAX + 1];
    snprintf(png_name, sizeof png_name, "%s.png", name);
    return archive_has(source, png_name);
}

bool strip_read(strip *read, archive *source, const char *name, karst_error *error) {
    char png_name[NAME_MAX + 1], meta_name[NAME_MAX + 1];
    snprintf(png_name, sizeof png_name, "%s.png", name);
    snprintf(meta_name, sizeof meta_name, "%s.png.mcmeta", name);
    const char *blamed = png_name;
    archive_file png, meta = {0};
    karst_error cause;
    *read = (strip){0};
    bool ok = archive_read(source, png_name, PNG_BYTE_LIMIT, &png, &cause) &&
              (!png.bytes || decode(png, &read->image, &cause));
    if (ok && png.bytes) {
        ok = archive_read(source, meta_name, MCMETA_BYTE_LIMIT, &meta, &cause);
        blamed = ok && !meta.bytes ? png_name : meta_name;
        ok = ok && read_animation(read, meta, &cause);
    }
    free(png.bytes);
    free(meta.bytes);
    return ok || karst_fail(error, cause.code, "%s: %s", blamed, cause.message);
}

void strip_free(strip *read) {
    free(read->image.texels);
    free(read->steps);
}

void strip_copy_frame(const strip *read, int frame, bitmap to) {
    int columns = read->image.width / read->frame_width;
    int x = frame % columns * read->frame_width, y = frame / columns * read->frame_height;
    bitmap_stretch(
        to, read->image,
        (bitmap_area){(float)x, (float)y, (float)read->frame_width, (float)read->frame_height});
}
