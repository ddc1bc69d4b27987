#include "karst/recipe.h"
#include "karst/world.h"
#include "scratch_pack.h"
#include "support/test.h"

#include <math.h>
#include <png.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { SIDE = 8 };

typedef struct png_kind {
    int depth, colour, interlace;
} png_kind;

static const png_kind GREY_16 = {16, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE};

/* Rises to the east, and a little to the south. Its bytes differ, to show their order. */
static uint16_t ramp(int x, int z) {
    return (uint16_t)(x * 8000 + z * 1000 + 1);
}

static void write_rows(png_structp png, png_infop info, png_kind kind) {
    int channels = png_get_channels(png, info), bytes = kind.depth / 8;
    uint8_t pixels[SIDE][SIDE * 8], *rows[SIDE];
    for (int z = 0; z < SIDE; z++) {
        rows[z] = pixels[z];
        for (int i = 0; i < SIDE * channels * bytes; i++)
            pixels[z][i] = (uint8_t)(ramp(i / bytes / channels, z) >> (i % bytes ? 0 : 8));
    }
    png_write_image(png, rows);
    png_write_end(png, info);
}

/* It claims a gamma, which must be ignored. */
static const char *write_ramp(const char *folder, png_kind kind) {
    const char *path = scratch_pack_path(folder, "ramp.png");
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, SIDE, SIDE, kind.depth, kind.colour, kind.interlace,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_color greys[256];
    for (int i = 0; i < 256; i++)
        greys[i] = (png_color){(uint8_t)i, (uint8_t)i, (uint8_t)i};
    if (kind.colour == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, greys, 256);
    png_set_gAMA(png, info, 0.7);
    png_write_info(png, info);
    write_rows(png, info, kind);
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(file), 0);
    return path;
}

static void every_kind_of_png_gives_its_raw_samples(void **folder) {
    static const png_kind KINDS[] = {{16, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE},
                                     {8, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_ADAM7},
                                     {8, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_INTERLACE_NONE},
                                     {8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE},
                                     {8, PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE},
                                     {16, PNG_COLOR_TYPE_RGB_ALPHA, PNG_INTERLACE_ADAM7}};
    pack_set *packs = NULL;
    assert_ok(packs = scratch_pack_load(*folder, "", &error));
    for (size_t k = 0; k < LENGTH(KINDS); k++) {
        pack_heightmap source = {.path = write_ramp(*folder, KINDS[k]), 30, 100, 900};
        const karst_recipe *recipe = NULL;
        assert_ok(recipe = pack_heightmap_terrain(packs, "heightmap", &source, &error));
        for (int i = 0; i < SIDE * SIDE; i++) {
            uint16_t wanted = ramp(i % SIDE, i / SIDE);
            assert_int_equal(recipe->image.samples[i],
                             KINDS[k].depth == 16 ? wanted : (wanted >> 8) * 257);
        }
    }
    pack_destroy(packs);
}

/* Of the top block at 0,0 on the ramp, whose height there is `middle`. */
static void assert_cover(pack_set *packs, const char *path, float middle, float slope,
                         const char *wanted) {
    enum { SCALE = 40, REACH = 12 };
    float span = slope * SCALE * UINT16_MAX / 8000;
    float low = middle - span * (float)(ramp(3, 3) + ramp(4, 4)) / 2 / UINT16_MAX;
    karst_world_def def = {.threads = KARST_THREADS_NONE, .seed = 1};
    def.blocks = pack_blocks(packs, &def.block_count);
    pack_heightmap source = {.path = path, SCALE, low, low + span};
    assert_ok(def.recipe = pack_heightmap_terrain(packs, "heightmap", &source, &error));
    karst_world *world = NULL;
    assert_ok(world = karst_world_create(&def, &error));
    int32_t bottom = (int32_t)fmaxf(middle - REACH, 0), top = 2 * REACH;
    karst_block shaft[2 * REACH + 1];
    assert_ok(
        karst_world_read(world, (karst_box){{0, bottom, 0}, {0, bottom + top, 0}}, shaft, &error));
    assert_int_equal(shaft[top], KARST_AIR);
    while (top > 0 && shaft[top] == KARST_AIR)
        top--;
    assert_string_equal(karst_blocks_def(karst_world_blocks(world), shaft[top])->name, wanted);
    assert_ok(karst_world_close(world, &error));
}

static void the_ground_is_dressed_by_height_and_slope(void **folder) {
    pack_set *packs = NULL;
    assert_ok(packs = scratch_pack_load(*folder, "", &error));
    const char *path = write_ramp(*folder, GREY_16);
    assert_cover(packs, path, 2, 0, "water[level=0]");
    assert_cover(packs, path, 900, 0.2F, "grass_block[snowy=false]");
    assert_cover(packs, path, 900, 2.5F, "stone");
    assert_cover(packs, path, 3900, 0.2F, "snow_block");
    assert_cover(packs, path, 3900, 2.5F, "stone");
    pack_destroy(packs);
}

static void assert_refused(pack_set *packs, const char *name, pack_heightmap source,
                           const char *reason) {
    karst_error error = {0};
    assert_null(pack_heightmap_terrain(packs, name, &source, &error));
    if (!strstr(error.message, reason))
        fail_msg("\"%s\" does not say \"%s\"", error.message, reason);
}

static void bad_heightmaps_are_refused_with_the_reason(void **folder) {
    pack_set *packs = NULL;
    assert_ok(packs = scratch_pack_load(*folder, "-- text, and no kind of picture", &error));
    const char *path = write_ramp(*folder, GREY_16);
    assert_refused(packs, "flat", (pack_heightmap){.path = path, 1, 0, 9},
                   "does not use a heightmap");
    assert_refused(packs, "heightmap", (pack_heightmap){.path = path, 0, 0, 9},
                   "scale must be from");
    assert_refused(packs, "heightmap", (pack_heightmap){.path = path, 1, 9, 0}, "the lower first");
    assert_refused(packs, "heightmap", (pack_heightmap){.path = path, 1, 0, 16384},
                   "from 0 to 16383");
    assert_int_equal(truncate(path, 70), 0);
    assert_refused(packs, "heightmap", (pack_heightmap){.path = path, 1, 0, 9}, "cut short");
    path = scratch_pack_path(*folder, "init.lua");
    assert_refused(packs, "heightmap", (pack_heightmap){.path = path, 1, 0, 9},
                   "not a readable PNG");
    path = scratch_pack_path(*folder, "absent.png");
    assert_refused(packs, "heightmap", (pack_heightmap){.path = path, 1, 0, 9}, "cannot open");
    karst_error refusal = {0};
    assert_null(pack_terrain(packs, "heightmap", &refusal));
    assert_non_null(strstr(refusal.message, "needs a heightmap"));
    pack_destroy(packs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_pack_test(every_kind_of_png_gives_its_raw_samples),
        scratch_pack_test(the_ground_is_dressed_by_height_and_slope),
        scratch_pack_test(bad_heightmaps_are_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
