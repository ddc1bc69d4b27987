#include "karst/glsl.h"

#include <math.h>
#include <string.h>

extern const char glsl_decoders[];

enum { MODEL_ONE = 32768 }; /* decoders.glsl repeats this, and the width of a row */

typedef struct model_texel {
    uint16_t position[3], spare;
    uint16_t uv[2];
    uint16_t twin[2]; /* x and z as seen from behind, which differ only on a two-sided quad */
} model_texel;

const char *karst_glsl(void) {
    return glsl_decoders;
}

static uint16_t fixed_point(float number) {
    return (uint16_t)lroundf(number * MODEL_ONE);
}

/* The picture is set in by a hair, or its edges would wrap around. */
static model_texel texel_of(const karst_model_quad *quad, size_t corner) {
    const float *at = quad->corners[corner];
    const float *twin = quad->face == KARST_TWO_SIDED ? quad->corners[corner ^ 1] : at;
    model_texel made = {{fixed_point(at[0]), fixed_point(at[1]), fixed_point(at[2])},
                        .twin = {fixed_point(twin[0]), fixed_point(twin[2])}};
    for (int axis = 0; axis < 2; axis++) {
        float own = quad->uv[corner][axis];
        made.uv[axis] = fixed_point(own + (quad->uv[corner ^ 2][axis] - own) / 1024);
    }
    return made;
}

int karst_glsl_models(const karst_blocks *blocks, void *texels) {
    size_t count = 0;
    const karst_model_quad *quads = karst_blocks_models(blocks, &count);
    size_t rows = (count * 4 + KARST_MODEL_ROW - 1) / KARST_MODEL_ROW;
    for (size_t i = 0; texels && i < rows * KARST_MODEL_ROW; i++) {
        model_texel texel = i < count * 4 ? texel_of(&quads[i / 4], i % 4) : (model_texel){0};
        memcpy((char *)texels + i * sizeof texel, &texel, sizeof texel);
    }
    return (int)rows;
}
