#include "render/clouds.h"

#include <stdlib.h>

#include <cglm/util.h>

#include "render/memory.h"

enum { SIZE = 512, COARSEST_CELLS = 8, FINEST_CELLS = 256 };

/* The sum of the octaves at which cloud begins, and at which it is thickest. */
#define THIN 0.10F
#define THICK 0.62F
#define ROUGHNESS 0.54F

/* From -0.5 to 0.5. The lattice wraps, so the tile does. */
static float lattice_value(int x, int y, int cells) {
    uint32_t bits = (uint32_t)((y % cells + cells) * SIZE + x % cells) * 0x9e3779b1U;
    bits = (bits ^ bits >> 15) * 0x85ebca6bU;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35U;
    return (float)(bits >> 8) / (1 << 24) - 0.5F;
}

static void spread_lattice_row(int y, int cells, float row[SIZE]) {
    int span = SIZE / cells;
    for (int x = 0; x < cells; x++) {
        float left = lattice_value(x, y, cells);
        float right = lattice_value(x + 1, y, cells);
        for (int i = 0; i < span; i++)
            row[x * span + i] = glm_lerp(left, right, glm_smooth((float)i / (float)span));
    }
}

static void add_octave(float *sums, int cells, float weight) {
    int span = SIZE / cells;
    float rows[2][SIZE];
    spread_lattice_row(0, cells, rows[0]);
    for (int y = 0; y < cells; y++) {
        spread_lattice_row(y + 1, cells, rows[~y & 1]);
        for (int i = 0; i < span; i++, sums += SIZE) {
            float blend = glm_smooth((float)i / (float)span);
            for (int x = 0; x < SIZE; x++)
                sums[x] += weight * glm_lerp(rows[y & 1][x], rows[~y & 1][x], blend);
        }
    }
}

static bool paint(gpu_texture *texture, karst_error *error) {
    float *sums = render_allocate((size_t)SIZE * SIZE, sizeof *sums, error);
    if (!sums)
        return false;
    float weight = 1;
    for (int cells = COARSEST_CELLS; cells <= FINEST_CELLS; cells *= 2) {
        add_octave(sums, cells, weight);
        weight *= ROUGHNESS;
    }
    for (int y = 0; y < SIZE; y++) {
        uint8_t row[SIZE];
        for (int x = 0; x < SIZE; x++)
            row[x] = (uint8_t)(UINT8_MAX * glm_percentc(THIN, THICK, sums[y * SIZE + x]));
        gpu_texture_write(texture, (gpu_region){.y = y, .width = SIZE, .height = 1}, row);
    }
    free(sums);
    return true;
}

gpu_texture *clouds_create(gpu *device, karst_error *error) {
    gpu_texture_def def = {GPU_FORMAT_R8, SIZE, SIZE, .smooth = true, .repeat = true};
    gpu_texture *texture = gpu_texture_create(device, &def, error);
    if (texture && paint(texture, error))
        return texture;
    gpu_texture_destroy(texture);
    return NULL;
}
