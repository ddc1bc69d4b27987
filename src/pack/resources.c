#include "pack/resources.h"

#include "common/failure.h"
#include "common/numbers.h"
#include "pack/strip.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Larger animations are drawn at half the size, or less. */
    ANIMATION_BYTE_LIMIT = 4 << 20,
    /* What is stretched needs more texels, to keep its own evenly sized. */
    LEAST_STRETCHED_SIZE = 64,
};

/* For pictures that Minecraft keeps grey, in a mild climate. */
enum { GRASS = 0x8ccb55, FOLIAGE = 0x6fb83a, WATER = 0x4a8ae8 };

typedef struct quirk {
    const char *name;
    const char *files[2]; /* to try in turn; with none, the name */
    const char *overlay;  /* which takes the tint instead of it */
    uint32_t tint;
    bitmap_area part; /* in sixteenths: what to show of it, if not all */
    bool plant;       /* whose model is no larger than our own picture */
    bool torch;       /* whose part moves with its flame */
    bool unlike;      /* it is laid out too differently to be used */
} quirk;

static const quirk QUIRKS[] = {
    {"water", {"water_still"}, .tint = WATER},
    {"lava", .files = {"lava_still"}},
    {"snow_block", .files = {"snow"}},
    {"chain", .files = {"iron_chain", "chain"}},
    {"grass_block_top", .tint = GRASS},
    {"grass_block_side", .tint = GRASS, .overlay = "grass_block_side_overlay"},
    {"oak_leaves", .tint = FOLIAGE},
    {"jungle_leaves", .tint = FOLIAGE},
    {"acacia_leaves", .tint = FOLIAGE},
    {"dark_oak_leaves", .tint = FOLIAGE},
    {"birch_leaves", .tint = 0x8cb85c},
    {"spruce_leaves", .tint = 0x619961},
    {"lily_pad", .tint = 0x3c9a3c},
    {"grass", {"short_grass", "grass"}, .tint = GRASS, .plant = true},
    {"fern", .tint = GRASS, .plant = true},
    /* Our models show only some rows of these. */
    {"tall_grass_bottom", .tint = GRASS, .part = {0, -23.4F, 16, 39.4F}},
    {"tall_grass_top", .tint = GRASS, .part = {0, -17.8F, 16, 56.9F}},
    {"large_fern_bottom", .tint = GRASS, .part = {0, -16, 16, 32}},
    {"large_fern_top", .tint = GRASS, .part = {0, -5.33F, 16, 42.67F}},
    {"torch", .part = {7, 3, 2, 13}, .torch = true},
    {"torch_top", {"torch"}, .part = {7, 6, 2, 2}, .torch = true},
    {"dead_bush", .plant = true},
    {"dandelion", .plant = true},
    {"poppy", .plant = true},
    {"cornflower", .plant = true},
    {"oxeye_daisy", .plant = true},
    {"blue_orchid", .plant = true},
    {"pink_tulip", .plant = true},
    {"red_mushroom", .plant = true},
    {"brown_mushroom", .plant = true},
    {"redstone_dust_dot", .unlike = true},
};

static quirk quirk_of(const char *name) {
    quirk found = {.name = name};
    for (size_t i = 0; i < LENGTH(QUIRKS); i++)
        if (strcmp(QUIRKS[i].name, name) == 0)
            found = QUIRKS[i];
    found.files[0] = found.files[0] ? found.files[0] : name;
    return found;
}

static int choose_size(const strip *read, int least) {
    int size = least;
    while (size < read->frame_width && size < PACK_PICTURE_SIZE_LIMIT)
        size *= 2;
    while (size * size * 4 * read->frame_count > ANIMATION_BYTE_LIMIT)
        size /= 2;
    return size;
}

/* How far a picture reaches from the middle of its bottom edge, in sixteenths. */
static void find_reach(bitmap image, float *aside, float *up) {
    bitmap_area bounds = bitmap_bounds(image);
    float scale = PACK_TEXTURE_SIZE / (float)image.width, middle = (float)image.width / 2;
    *aside = fmaxf(middle - bounds.x, bounds.x + bounds.width - middle) * scale;
    *up = ((float)image.height - bounds.y) * scale;
}

/* Shrinks a plant until it is no larger than ours. */
static bitmap_area plant_part(bitmap frame, const uint8_t *own) {
    float aside, up, room_aside, room_up;
    find_reach(frame, &aside, &up);
    find_reach((bitmap){PACK_TEXTURE_SIZE, PACK_TEXTURE_SIZE, (uint8_t *)own}, &room_aside,
               &room_up);
    float side = PACK_TEXTURE_SIZE * fmaxf(fmaxf(aside / room_aside, up / room_up), 1);
    return (bitmap_area){(PACK_TEXTURE_SIZE - side) / 2, PACK_TEXTURE_SIZE - side, side, side};
}

/* Minecraft's torch begins at row 6, but a pack may paint a taller one. */
static bitmap_area torch_part(bitmap frame, bitmap_area usual) {
    const float usual_tip = 6;
    int tip = 0;
    while (tip < frame.height - 1 && !frame.texels[(tip * frame.width + frame.width / 2) * 4 + 3])
        tip++;
    float rise = usual_tip - (float)tip * PACK_TEXTURE_SIZE / (float)frame.height;
    bool stands = usual.y + usual.height == PACK_TEXTURE_SIZE;
    return (bitmap_area){usual.x, usual.y - rise, usual.width, usual.height + (stands ? rise : 0)};
}

typedef struct making {
    quirk how;
    const uint8_t *own;
    strip base, overlay;
    bitmap spare; /* as large as a frame of the result */
} making;

static void make_frame(making *work, int index, bitmap frame) {
    quirk *how = &work->how;
    strip_copy_frame(&work->base, index, frame);
    if (how->plant && index == 0)
        how->part = plant_part(frame, work->own);
    if (how->torch && index == 0)
        how->part = torch_part(frame, how->part);
    if (how->part.width > 0) {
        float scale = (float)frame.width / PACK_TEXTURE_SIZE;
        memcpy(work->spare.texels, frame.texels, bitmap_bytes(frame));
        bitmap_stretch(frame, work->spare,
                       (bitmap_area){how->part.x * scale, how->part.y * scale,
                                     how->part.width * scale, how->part.height * scale});
    }
    if (work->overlay.image.texels) {
        strip_copy_frame(&work->overlay, index % work->overlay.frame_count, work->spare);
        bitmap_tint_if_grey(work->spare, how->tint);
        bitmap_overlay(frame, work->spare);
    }
    bitmap_fill_clear(frame);
}

static bool make_picture(making *work, pack_picture *picture, karst_error *error) {
    const quirk *how = &work->how;
    int count = work->base.frame_count;
    int size = choose_size(&work->base, how->plant || how->part.width > 0 ? LEAST_STRETCHED_SIZE
                                                                          : PACK_TEXTURE_SIZE);
    size_t bytes = (size_t)size * (size_t)size * 4;
    *picture = (pack_picture){size, count, malloc(bytes * (size_t)count), work->base.steps,
                              work->base.step_count};
    work->base.steps = NULL;
    work->spare = (bitmap){size, size, malloc(bytes)};
    if (!picture->texels || !work->spare.texels)
        return fail_memory(error);
    for (int i = 0; i < count; i++)
        make_frame(work, i, (bitmap){size, size, picture->texels + bytes * (size_t)i});
    if (how->tint && !how->overlay)
        bitmap_tint_if_grey((bitmap){size, size * count, picture->texels}, how->tint);
    return true;
}

/* NULL if the pack has none for it. */
static const char *file_for(const quirk *how, archive *source) {
    for (size_t i = 0; !how->unlike && i < LENGTH(how->files) && how->files[i]; i++)
        if (strip_exists(source, how->files[i]))
            return how->files[i];
    return NULL;
}

bool resource_exists(archive *source, const char *name) {
    quirk how = quirk_of(name);
    return file_for(&how, source) != NULL;
}

bool resource_read(pack_picture *picture, archive *source, const char *name, const uint8_t *own,
                   karst_error *error) {
    making work = {.how = quirk_of(name), .own = own};
    const quirk *how = &work.how;
    const char *file = file_for(how, source);
    *picture = (pack_picture){0};
    bool ok = !file || strip_read(&work.base, source, file, error);
    if (ok && !work.base.image.texels)
        ok = karst_fail(error, KARST_ERROR_NOT_FOUND, "%s has gone while it was read", name);
    else if (ok)
        ok = (!how->overlay || strip_read(&work.overlay, source, how->overlay, error)) &&
             make_picture(&work, picture, error);
    strip_free(&work.base);
    strip_free(&work.overlay);
    free(work.spare.texels);
    return ok;
}

void resource_free(pack_picture *picture) {
    free(picture->texels);
    free(picture->steps);
}
