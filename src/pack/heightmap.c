/* Terrains that take their heights from a PNG. */
#include "common/failure.h"
#include "pack/set.h"

#include <errno.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct reader {
    const char *path;
    karst_error *error;
    heightmap_terrain *made;
} reader;

static void refuse_png(png_structp png, const char *reason) {
    const reader *from = png_get_error_ptr(png);
    karst_fail(from->error, KARST_ERROR_INVALID, "%s is not a readable PNG: %s", from->path,
               reason);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *warning) {
    (void)png;
    (void)warning;
}

static void read_bytes(png_structp png, uint8_t *bytes, size_t size) {
    FILE *file = png_get_io_ptr(png);
    if (fread(bytes, 1, size, file) != size)
        png_error(png, ferror(file) ? strerror(errno) : "it is cut short");
}

/* In place, from big-endian channels to the mean of each pixel's. */
static void mix_channels(uint16_t *samples, size_t count, bool coloured) {
    const uint8_t *bytes = (const uint8_t *)samples;
    uint32_t channels = coloured ? 3 : 1;
    for (size_t i = 0; i < count; i++) {
        uint32_t sum = 0;
        for (uint32_t channel = 0; channel < channels; channel++, bytes += 2)
            sum += png_get_uint_16(bytes);
        samples[i] = (uint16_t)((sum + channels / 2) / channels);
    }
}

/* libpng's simple interface would convert gamma, but these are heights and not light. */
static bool read_pixels(png_structp png, png_infop info, const reader *from) {
    png_read_info(png, info);
    karst_image *image = &from->made->recipe.image;
    image->width = png_get_image_width(png, info);
    image->height = png_get_image_height(png, info);
    if (image->width > KARST_IMAGE_SIDE_LIMIT || image->height > KARST_IMAGE_SIDE_LIMIT)
        return karst_fail(from->error, KARST_ERROR_INVALID,
                          "%s is %ux%u pixels; shrink it to at most %d a side", from->path,
                          image->width, image->height, KARST_IMAGE_SIDE_LIMIT);
    png_set_expand_16(png);
    png_set_strip_alpha(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t row_size = png_get_rowbytes(png, info);
    image->samples = from->made->samples = calloc(image->height, row_size);
    if (!image->samples)
        return karst_fail(from->error, KARST_ERROR_MEMORY, "out of memory for %s", from->path);
    for (int pass = 0; pass < passes; pass++)
        for (size_t row = 0; row < image->height; row++)
            png_read_row(png, (uint8_t *)from->made->samples + row * row_size, NULL);
    mix_channels(from->made->samples, (size_t)image->width * image->height,
                 png_get_channels(png, info) > 1);
    return true;
}

static bool try_pixels(png_structp png, png_infop info, const reader *from) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    return read_pixels(png, info, from);
}

static bool read_png(reader from) {
    FILE *file = fopen(from.path, "rb");
    if (!file)
        return karst_fail(from.error, errno == ENOENT ? KARST_ERROR_NOT_FOUND : KARST_ERROR_IO,
                          "cannot open %s: %s", from.path, strerror(errno));
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &from, refuse_png, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, file, read_bytes);
    bool read = info ? try_pixels(png, info, &from) : fail_memory(from.error);
    png_destroy_read_struct(&png, &info, NULL);
    (void)fclose(file);
    return read;
}

/* Each comparison is written so that it refuses what is not a number. */
static bool check_source(const pack_heightmap *source, karst_error *error) {
    if (!(source->scale >= KARST_IMAGE_SCALE_MIN && source->scale <= KARST_IMAGE_SCALE_MAX))
        return karst_fail(error, KARST_ERROR_INVALID,
                          "a heightmap's scale must be from %g to %g blocks a pixel",
                          KARST_IMAGE_SCALE_MIN, KARST_IMAGE_SCALE_MAX);
    return (source->low >= 0 && source->low <= source->high && source->high < KARST_WORLD_HEIGHT) ||
           karst_fail(error, KARST_ERROR_INVALID,
                      "a heightmap's heights must be from 0 to %d, the lower first",
                      KARST_WORLD_HEIGHT - 1);
}

bool terrain_reads_heightmap(const karst_recipe *recipe) {
    for (size_t i = 0; i < recipe->field_count; i++)
        if (recipe->fields[i].op == KARST_FIELD_IMAGE && recipe->fields[i].value != HEIGHTMAP_SCALE)
            return true;
    return false;
}

const karst_recipe *pack_heightmap_terrain(pack_set *packs, const char *name,
                                           const pack_heightmap *source, karst_error *error) {
    const karst_recipe *dressing =
        terrain_build(packs, name, source->options, source->option_count, error);
    if (!dressing || !check_source(source, error))
        return NULL;
    if (!terrain_reads_heightmap(dressing)) {
        karst_fail(error, KARST_ERROR_INVALID, "the terrain \"%s\" does not use a heightmap", name);
        return NULL;
    }
    heightmap_terrain *made = &packs->heightmap;
    free(made->samples);
    made->samples = NULL;
    made->recipe = *dressing;
    made->recipe.fields = made->fields;
    made->recipe.image = (karst_image){.scale = source->scale, source->low, source->high};
    for (size_t i = 0; i < dressing->field_count; i++) {
        made->fields[i] = dressing->fields[i];
        if (made->fields[i].op == KARST_FIELD_IMAGE && made->fields[i].value == HEIGHTMAP_SCALE)
            made->fields[i] = (karst_field_def){KARST_FIELD_CONSTANT, .value = source->scale};
    }
    return read_png((reader){source->path, error, made}) ? &made->recipe : NULL;
}
