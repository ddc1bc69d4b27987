#include "render/layers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "render/memory.h"

/* Averages light, not sRGB codes (squaring is near enough), and counts clear texels for little. */
static texel average(const texel *square, int stride) {
    const texel four[4] = {square[0], square[1], square[stride], square[stride + 1]};
    float sums[3] = {0};
    int alpha = 0;
    for (int i = 0; i < 4; i++) {
        const uint8_t *channels = four[i].channels;
        alpha += channels[3];
        for (int c = 0; c < 3; c++)
            sums[c] += (float)(channels[c] * channels[c] * (channels[3] + 1));
    }
    texel mean = {.channels[3] = (uint8_t)((alpha + 2) / 4)};
    for (int c = 0; c < 3; c++)
        mean.channels[c] = (uint8_t)lrintf(sqrtf(sums[c] / (float)(alpha + 4)));
    return mean;
}

static void halve(texel *texels, int size) {
    for (int y = 0; y < size / 2; y++)
        for (int x = 0; x < size / 2; x++)
            texels[y * (size / 2) + x] = average(&texels[2 * (y * size + x)], size);
}

static void enlarge(texel *to, int size, const uint8_t *from, int own_size) {
    int shift = __builtin_ctz((unsigned)(size / own_size));
    if (shift == 0) {
        memcpy(to, from, (size_t)size * (size_t)size * sizeof *to);
        return;
    }
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++)
            memcpy(to++, &from[((y >> shift) * own_size + (x >> shift)) * 4], sizeof *to);
}

static bool has_hole(const texel *texels, int size) {
    enum { CUTOUT_ALPHA = 52 }; /* blocks.glsl repeats it */
    for (int i = 0; i < size * size; i++)
        if (texels[i].channels[3] < CUTOUT_ALPHA)
            return true;
    return false;
}

/* Leaves its mean colour first in the room. */
static void write_picture(layers *all, int number, const uint8_t *frame) {
    int own_size = all->pictures[number].size;
    all->shown[number] = frame;
    for (int level = 0, size = all->size; size > 0; level++, size /= 2) {
        if (size >= own_size)
            enlarge(all->room, size, frame, own_size);
        else
            halve(all->room, size * 2);
        if (has_hole(all->room, size))
            all->holed_sizes[number] = size;
        gpu_region place = {.x = all->paired ? number % 2 * size : 0,
                            .width = size,
                            .height = size,
                            .layer = all->paired ? number / 2 : number,
                            .level = level};
        gpu_texture_write(all->texture, place, all->room);
    }
}

bool layers_init(layers *all, gpu *device, const pack_set *packs, karst_error *error) {
    all->pictures = pack_pictures(packs, &all->count);
    all->paired = all->count > PACK_TEXTURE_LIMIT;
    all->size = PACK_TEXTURE_SIZE;
    for (size_t i = 0; i < all->count; i++)
        all->size = all->pictures[i].size > all->size ? all->pictures[i].size : all->size;
    int abreast = all->paired ? 2 : 1;
    gpu_texture_def def = {.width = all->size * abreast,
                           .height = all->size,
                           .layers = ((int)all->count + abreast - 1) / abreast,
                           .mipmaps = __builtin_ctz((unsigned)all->size),
                           .repeat = true};
    all->room = render_allocate((size_t)all->size * (size_t)all->size, sizeof *all->room, error);
    if (!all->room || !(all->texture = gpu_texture_create(device, &def, error)))
        return false;
    for (int i = 0; i < (int)all->count; i++) {
        write_picture(all, i, all->pictures[i].texels);
        all->means[i] = all->room[0];
    }
    return true;
}

void layers_free(layers *all) {
    gpu_texture_destroy(all->texture);
    free(all->room);
}

void layers_animate(layers *all, double seconds) {
    for (int i = 0; i < (int)all->count; i++) {
        const uint8_t *frame = pack_picture_at(&all->pictures[i], seconds);
        if (frame != all->shown[i])
            write_picture(all, i, frame);
    }
}
