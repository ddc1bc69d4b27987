#include "render/shade.h"

#include "common/numbers.h"

#include <stdlib.h>

#include <cglm/cglm.h>

enum { WRAP = SHADE_SIZE - 1, HALF = SHADE_SIZE / 2, TILE_SHIFT = 5, DRIFT_CELLS = 6 };

/* The sines of the light's height between which shade fades out. */
#define LOW_LIGHT 0.45F
#define HIGH_LIGHT 0.62F
/* Rays are never flatter than this, so that a sun under the horizon still lights the peaks. */
#define LEAST_SLOPE 0.02F
#define LIGHT_JUMP 0.03F /* radians */

void shade_free(shade *maps) {
    gpu_texture_destroy(maps->texture);
}

static size_t index_of(int32_t x, int32_t z) {
    return (size_t)(z & WRAP) * SHADE_SIZE + (size_t)(x & WRAP);
}

/* Where a tile is not held, its nearest ancestor stands in. */
static void copy_ground(shade *maps, const far_shelf *tiles, karst_tile_pos pos,
                        const int32_t middle[2]) {
    const far_tile *tile = NULL;
    int up = 0;
    while (
        pos.level + up <= KARST_LEVEL_MAX &&
        !(tile = far_shelf_find(tiles, (karst_tile_pos){pos.level + up, pos.x >> up, pos.z >> up})))
        up++;
    int32_t first[2] = {pos.x * KARST_CHUNK_SIZE, pos.z * KARST_CHUNK_SIZE}, end[2];
    for (int i = 0; i < 2; i++) {
        end[i] = clamp_i32(first[i] + KARST_CHUNK_SIZE, middle[i] - HALF, middle[i] + HALF);
        first[i] = clamp_i32(first[i], middle[i] - HALF, middle[i] + HALF);
    }
    for (int32_t z = first[1]; z < end[1]; z++)
        for (int32_t x = first[0]; x < end[0]; x++)
            maps->ground[index_of(x, z)] = tile ? tile->ground[z >> up & 31][x >> up & 31] : 0;
}

static void gather_ground(shade *maps, const far_shelf *tiles, int level, const int32_t middle[2]) {
    for (int32_t z = (middle[1] - HALF) >> TILE_SHIFT; z <= (middle[1] + HALF) >> TILE_SHIFT; z++)
        for (int32_t x = (middle[0] - HALF) >> TILE_SHIFT; x <= (middle[0] + HALF) >> TILE_SHIFT;
             x++)
            copy_ground(maps, tiles, (karst_tile_pos){level, x, z}, middle);
}

/* Rows cross the axis that the light mostly runs along. Both they and their cells are counted away
 * from the light. */
typedef struct sweep {
    int axis;
    int32_t first[2], step[2];
} sweep;

static size_t index_in(const sweep *rows, int row, int cell, int coarser) {
    int32_t x = rows->first[0] + rows->step[0] * (rows->axis ? cell : row);
    int32_t z = rows->first[1] + rows->step[1] * (rows->axis ? row : cell);
    return index_of(x >> coarser, z >> coarser);
}

static void cast_shade(shade_layer *layer, const shade_layer *coarser, const uint16_t *ground,
                       int level) {
    const float toward[2] = {layer->to_light[0], layer->to_light[2]};
    sweep rows = {.axis = fabsf(toward[1]) > fabsf(toward[0])};
    for (int i = 0; i < 2; i++) {
        rows.step[i] = toward[i] > 0 ? -1 : 1;
        rows.first[i] = layer->middle[i] + (toward[i] > 0 ? HALF - 1 : -HALF);
    }
    float ahead = fabsf(toward[rows.axis]), aside = fabsf(toward[!rows.axis]) / ahead;
    float drop = max_f32(layer->to_light[1], LEAST_SLOPE) / ahead * (float)(1 << level);
    float tops[SHADE_SIZE + 1]; /* of land or shade in the row before, from cell -1 */
    for (int cell = 0; cell < SHADE_SIZE; cell++)
        tops[cell + 1] = coarser ? coarser->heights[index_in(&rows, -1, cell, 1)] : 0;
    for (int row = 0; row < SHADE_SIZE; row++) {
        tops[0] = coarser ? coarser->heights[index_in(&rows, row - 1, -1, 1)] : 0;
        for (int cell = SHADE_SIZE - 1; cell >= 0; cell--) {
            size_t index = index_in(&rows, row, cell, 0);
            layer->heights[index] = glm_lerp(tops[cell + 1], tops[cell], aside) - drop;
            tops[cell + 1] = max_f32(layer->heights[index], (float)ground[index]);
        }
    }
}

static int count_layers(const far_shelf *tiles, karst_chunk_pos eye) {
    int level = KARST_LEVEL_MAX;
    while (level >= SHADE_FINEST &&
           !far_shelf_find(tiles, (karst_tile_pos){level, eye.x >> level, eye.z >> level}))
        level--;
    return level + 1 - SHADE_FINEST;
}

static bool is_far_out_of_date(shade_layer *layer, const int32_t middle[2], vec3 to_light) {
    return abs(layer->middle[0] - middle[0]) > DRIFT_CELLS ||
           abs(layer->middle[1] - middle[1]) > DRIFT_CELLS ||
           glm_vec3_distance(layer->to_light, to_light) > LIGHT_JUMP;
}

bool shade_update(shade *maps, gpu *device, const far_shelf *tiles, const lens *view, bool still,
                  scene *shared, karst_error *error) {
    float strength = 1 - glm_smoothstep(LOW_LIGHT, HIGH_LIGHT, shared->to_light[1]);
    int count = strength > 0 ? count_layers(tiles, view->chunk) : 0;
    for (int i = count; i < SHADE_LAYERS; i++)
        glm_vec3_zero(maps->layers[i].to_light);
    if (!count)
        return true;
    gpu_texture_def def = {GPU_FORMAT_R16F, SHADE_SIZE,     SHADE_SIZE,
                           SHADE_LAYERS,    .smooth = true, .repeat = true};
    if (!maps->texture && !(maps->texture = gpu_texture_create(device, &def, error)))
        return false;

    maps->turn = maps->turn > 0 ? maps->turn - 1 : count - 1;
    for (int i = count - 1; i >= 0; i--) {
        shade_layer *layer = &maps->layers[i];
        int level = SHADE_FINEST + i;
        const int32_t middle[2] = {view->cell.x >> level, view->cell.z >> level};
        if (!still && i != maps->turn && !is_far_out_of_date(layer, middle, shared->to_light))
            continue;
        layer->middle[0] = middle[0];
        layer->middle[1] = middle[1];
        glm_vec3_copy(shared->to_light, layer->to_light);
        gather_ground(maps, tiles, level, middle);
        cast_shade(layer, i + 1 < count ? layer + 1 : NULL, maps->ground, level);
        gpu_texture_write(maps->texture,
                          (gpu_region){.width = SHADE_SIZE, .height = SHADE_SIZE, .layer = i},
                          layer->heights);
    }
    const double period = SHADE_SIZE << KARST_LEVEL_MAX;
    shared->shade_origin[0] = (float)remainder(view->eye.x, period);
    shared->shade_origin[1] = (float)remainder(view->eye.z, period);
    shared->shade_last_layer = (float)(count - 1);
    shared->shade_strength = strength;
    return true;
}
