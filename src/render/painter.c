#include "render/painter.h"

#include <stdlib.h>

#include "render/clouds.h"
#include "render/looks.h"

extern const char glsl_scene[], glsl_blocks[], glsl_sky[], glsl_lines[], glsl_immersion[];

/* The first and last follow from the grids in their shaders. */
enum { DOME_QUADS = 48 * 20, SUN_AND_MOON = 2, STARS = 2400, IMMERSION_QUADS = 24 * 24 };

/* After one for each batch_kind. */
enum {
    SHADER_WIREFRAME = BATCH_COUNT,
    SHADER_DOME,
    SHADER_LIGHTS,
    SHADER_LINES,
    SHADER_IMMERSION,
    SHADER_COUNT
};

#define BLOCK_SHADER(variant)                                                                      \
    .name = "block", .sources = {"#define " variant "\n", glsl_scene, glsl_blocks},                \
    .samplers = {"quads", "owners", "materials", "models", "layers"}
#define SOLID .depth = GPU_DEPTH_TEST_AND_WRITE, .cull_back = true

static const gpu_pipeline_def shader_defs[SHADER_COUNT] = {
    [BATCH_OPAQUE] = {BLOCK_SHADER("OPAQUE"), SOLID},
    [BATCH_CUTOUT] = {BLOCK_SHADER("CUTOUT"), SOLID},
    [BATCH_FAR] = {BLOCK_SHADER("FAR"), SOLID},
    [BATCH_BLENDED] = {BLOCK_SHADER("BLENDED"), .depth = GPU_DEPTH_TEST,
                       .blend = GPU_BLEND_PREMULTIPLIED},
    [SHADER_WIREFRAME] = {BLOCK_SHADER("WIREFRAME"), SOLID},
    [SHADER_DOME] = {.name = "sky",
                     .sources = {glsl_scene, glsl_sky},
                     .samplers = {"clouds"},
                     .depth = GPU_DEPTH_TEST},
    [SHADER_LIGHTS] = {.name = "sun",
                       .sources = {"#define LIGHTS\n", glsl_scene, glsl_sky},
                       .samplers = {"clouds"},
                       .depth = GPU_DEPTH_TEST,
                       .blend = GPU_BLEND_PREMULTIPLIED},
    [SHADER_LINES] = {.name = "line",
                      .sources = {glsl_scene, glsl_lines},
                      .attributes = {{GPU_ATTRIBUTE_VEC3, offsetof(line_vertex, position)},
                                     {GPU_ATTRIBUTE_COLOR, offsetof(line_vertex, color)}},
                      .vertex_size = sizeof(line_vertex),
                      .depth = GPU_DEPTH_TEST,
                      .blend = GPU_BLEND_ALPHA},
    [SHADER_IMMERSION] = {.name = "fluid",
                          .sources = {glsl_scene, glsl_immersion},
                          .samplers = {"picture"}},
};

struct painter {
    gpu *device;
    looks tables;
    gpu_texture *clouds;
    gpu_buffer *line_vertices;
    gpu_pipeline *shaders[SHADER_COUNT]; /* compiled when first used, for a quick start */
    gpu_surface offscreen;               /* made when the eye first enters a fluid */
};

painter *painter_create(gpu *device, const pack_set *packs, const karst_blocks *blocks,
                        karst_error *error) {
    painter *self = render_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    self->device = device;
    self->clouds = clouds_create(device, error);
    self->line_vertices = self->clouds ? gpu_buffer_create(device, error) : NULL;
    if (self->line_vertices && looks_init(&self->tables, device, packs, blocks, error))
        return self;
    painter_destroy(self);
    return NULL;
}

void painter_destroy(painter *self) {
    if (!self)
        return;
    for (int i = 0; i < SHADER_COUNT; i++)
        gpu_pipeline_destroy(self->shaders[i]);
    gpu_target_destroy(self->offscreen.target);
    gpu_buffer_destroy(self->line_vertices);
    gpu_texture_destroy(self->clouds);
    looks_free(&self->tables);
    free(self);
}

static bool bind(painter *self, const painting *work, int shader, gpu_bindings bindings,
                 karst_error *error) {
    if (!self->shaders[shader])
        self->shaders[shader] = gpu_pipeline_create(self->device, &shader_defs[shader], error);
    if (!self->shaders[shader])
        return false;
    bindings.uniforms = work->shared;
    bindings.uniforms_size = sizeof *work->shared;
    gpu_bind(self->device, self->shaders[shader], &bindings);
    return true;
}

/* For shaders that make their quads from nothing but a number. */
static bool paint_quads(painter *self, const painting *work, int shader, const gpu_texture *texture,
                        uint32_t count, karst_error *error) {
    if (!bind(self, work, shader, (gpu_bindings){.textures = {texture}}, error))
        return false;
    gpu_draw_quads(self->device, &(gpu_range){0, count}, 1);
    return true;
}

static bool paint_batch(painter *self, const painting *work, batch_kind kind, karst_error *error) {
    const batch *list = &work->draws->lists[kind];
    if (!list->count)
        return true;
    int shader = work->frame->mode == RENDER_MODE_WIREFRAME ? SHADER_WIREFRAME : (int)kind;
    gpu_bindings bindings = {.textures = {work->store->quads, work->store->owners,
                                          self->tables.materials, self->tables.models,
                                          self->tables.layers}};
    if (!bind(self, work, shader, bindings, error))
        return false;
    gpu_draw_quads(self->device, list->ranges.bytes, list->count);
    return true;
}

static bool deep_in_cave(const painting *work) {
    return work->shared->buried == 1 && !work->draws->sky_lit;
}

/* What shows where nothing is drawn. */
static const float *backdrop_of(const painting *work) {
    static const float black[3] = {0};
    if (work->frame->backdrop)
        return work->frame->backdrop;
    return deep_in_cave(work) ? black : work->shared->colors.horizon;
}

static bool paint_sky(painter *self, const painting *work, karst_error *error) {
    if (work->frame->backdrop || work->frame->eye_fluid == KARST_FLUID_LAVA || deep_in_cave(work))
        return true;
    uint32_t lights = SUN_AND_MOON + (work->shared->colors.sun[3] > 0 ? STARS : 0);
    return paint_quads(self, work, SHADER_DOME, self->clouds, DOME_QUADS, error) &&
           (work->frame->eye_fluid ||
            paint_quads(self, work, SHADER_LIGHTS, self->clouds, lights, error));
}

static bool paint_lines(painter *self, const painting *work, karst_error *error) {
    const lines *strokes = work->strokes;
    if (!strokes->count)
        return true;
    gpu_buffer_write(self->line_vertices, strokes->vertices, strokes->count * sizeof(line_vertex));
    if (!bind(self, work, SHADER_LINES, (gpu_bindings){.vertices = self->line_vertices}, error))
        return false;
    gpu_draw(self->device, 0, strokes->count);
    return true;
}

/* The sky comes after solid things, so that only the pixels that are left pay for it. */
static bool paint_world(painter *self, const painting *work, gpu_surface surface,
                        karst_error *error) {
    const float *color = backdrop_of(work);
    gpu_pass_begin(self->device, &(gpu_pass){surface, true, {color[0], color[1], color[2]}});
    bool painted = paint_batch(self, work, BATCH_OPAQUE, error) &&
                   paint_batch(self, work, BATCH_CUTOUT, error) &&
                   paint_batch(self, work, BATCH_FAR, error) && paint_sky(self, work, error) &&
                   paint_batch(self, work, BATCH_BLENDED, error) && paint_lines(self, work, error);
    gpu_pass_end(self->device);
    return painted;
}

static bool fit_offscreen(painter *self, gpu_surface surface, karst_error *error) {
    gpu_surface *offscreen = &self->offscreen;
    if (offscreen->target && offscreen->width == surface.width &&
        offscreen->height == surface.height)
        return true;
    gpu_target_destroy(offscreen->target);
    *offscreen = surface;
    offscreen->target = gpu_target_create(self->device, surface.width, surface.height, error);
    return offscreen->target != NULL;
}

bool painter_paint(painter *self, const painting *work, karst_error *error) {
    gpu_surface surface = work->frame->surface;
    if (!work->frame->eye_fluid)
        return paint_world(self, work, surface, error);
    if (!fit_offscreen(self, surface, error) || !paint_world(self, work, self->offscreen, error))
        return false;
    gpu_pass_begin(self->device, &(gpu_pass){.surface = surface});
    bool painted = paint_quads(self, work, SHADER_IMMERSION,
                               gpu_target_texture(self->offscreen.target), IMMERSION_QUADS, error);
    gpu_pass_end(self->device);
    return painted;
}
