#include "render/painter.h"

#include <stdlib.h>

#include "render/clouds.h"
#include "render/painter_quads.h"
#include "render/shadow.h"

enum { SUN_AND_MOON = 2, STARS = 2400 };
/* These follow from the grids in their shaders. */
enum { DOME_QUADS = 48 * 24, BRUSH_QUADS = 48 * 24, IMMERSION_QUADS = 24 * 24 };

painter *painter_create(gpu *device, const pack_set *packs, const karst_blocks *blocks,
                        karst_error *error) {
    painter *self = render_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    self->device = device;
    self->clouds = clouds_create(device, error);
    self->line_vertices = self->clouds ? gpu_buffer_create(device, error) : NULL;
    self->prop_vertices = self->line_vertices ? gpu_buffer_create(device, error) : NULL;
    if (self->prop_vertices && looks_init(&self->tables, device, packs, blocks, error))
        return self;
    painter_destroy(self);
    return NULL;
}

void painter_destroy(painter *self) {
    if (!self)
        return;
    shaders_free(&self->programs);
    for (int kind = 0; kind < GPU_TARGET_KIND_COUNT; kind++)
        gpu_target_destroy(self->targets[kind].target);
    gpu_buffer_destroy(self->line_vertices);
    gpu_buffer_destroy(self->prop_vertices);
    gpu_texture_destroy(self->clouds);
    looks_free(&self->tables);
    sieve_free(&self->finer);
    free(self);
}

bool painter_set_looks(painter *self, const pack_set *packs, const karst_blocks *blocks,
                       karst_error *error) {
    looks fresh = {0};
    if (!looks_init(&fresh, self->device, packs, blocks, error)) {
        looks_free(&fresh);
        self->tables.pictures.count = 0; /* what it borrowed has gone, so it stands still */
        return false;
    }
    looks_free(&self->tables);
    self->tables = fresh;
    return true;
}

/* For shaders that make their quads from nothing but a number. */
static bool paint_quads(painter *self, int shader, const gpu_texture *texture, uint32_t count,
                        karst_error *error) {
    if (!painter_bind(self, shader, 0, (gpu_bindings){.textures = {texture}}, error))
        return false;
    gpu_draw_quads(self->device, &(gpu_range){0, count}, 1);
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
    if (work->frame->backdrop || work->frame->air.roofed ||
        work->frame->eye_fluid == KARST_FLUID_LAVA || deep_in_cave(work))
        return true;
    uint32_t lights = SUN_AND_MOON + (work->shared->colors.sun[3] > 0 ? STARS : 0);
    return paint_quads(self, SHADER_DOME, self->clouds, DOME_QUADS, error) &&
           (work->frame->eye_fluid ||
            paint_quads(self, SHADER_LIGHTS, self->clouds, lights, error));
}

static bool paint_triangles(painter *self, int shader, const gpu_buffer *vertices, gpu_range range,
                            karst_error *error) {
    if (range.count == 0)
        return true;
    if (!painter_bind(self, shader, 0,
                      (gpu_bindings){vertices, .textures = {self->tables.pictures.texture}}, error))
        return false;
    gpu_draw(self->device, range.first, range.count);
    return true;
}

static bool paint_lines(painter *self, const lines *strokes, karst_error *error) {
    if (!strokes->count)
        return true;
    gpu_buffer_write(self->line_vertices, strokes->vertices, strokes->count * sizeof(line_vertex));
    return paint_triangles(self, SHADER_LINES_THROUGH, self->line_vertices,
                           (gpu_range){0, strokes->through_count}, error) &&
           paint_triangles(
               self, SHADER_LINES, self->line_vertices,
               (gpu_range){strokes->through_count, strokes->count - strokes->through_count}, error);
}

static bool paint_ghost(painter *self, const painting *work, karst_error *error) {
    return !work->frame->ghost_shown ||
           paint_triangles(self, SHADER_GHOST, work->preview->vertices,
                           (gpu_range){0, work->preview->vertex_count}, error);
}

static bool paint_props(painter *self, const painting *work, uint32_t first, uint32_t end,
                        karst_error *error) {
    if (first == end)
        return true;
    const prop_vertex *vertices = work->loose->vertices.bytes;
    gpu_buffer_write(self->prop_vertices, vertices + first, (end - first) * sizeof *vertices);
    gpu_bindings bindings = painter_quad_bindings(self, work, 0);
    bindings.vertices = self->prop_vertices;
    if (!painter_bind(self, SHADER_PROPS, 0, bindings, error))
        return false;
    gpu_draw(self->device, 0, end - first);
    return true;
}

/* The sky comes after solid things, so that only the pixels that are left pay for it. */
static bool paint_world(painter *self, const painting *work, gpu_surface surface,
                        karst_error *error) {
    const float *color = backdrop_of(work);
    gpu_pass_begin(self->device, &(gpu_pass){surface, true, {color[0], color[1], color[2]}});
    bool painted = painter_choose_effects(self, work, error) &&
                   painter_begin_sifting(self, work, error) &&
                   paint_solids(self, work, LENS_NEAR, error) && paint_ghost(self, work, error) &&
                   paint_solids(self, work, LENS_FAR, error) && paint_sky(self, work, error) &&
                   paint_blended(self, work, LENS_FAR, error);
    painter_enter_range(self, LENS_NEAR);
    painted = painted && paint_props(self, work, 0, work->loose->particle_count, error) &&
              paint_blended(self, work, LENS_NEAR, error) &&
              (work->frame->brush.radius <= 0 ||
               paint_quads(self, SHADER_BRUSH, NULL, BRUSH_QUADS, error)) &&
              paint_lines(self, work->strokes, error);
    gpu_set_depth_range(self->device, 0, LENS_HAND_DEPTH);
    painted =
        painted && paint_props(self, work, work->loose->particle_count, work->loose->count, error);
    gpu_pass_end(self->device);
    return painted;
}

static bool fit_target(painter *self, gpu_target_kind kind, int width, int height,
                       karst_error *error) {
    gpu_surface *kept = &self->targets[kind];
    if (kept->target && kept->width == width && kept->height == height)
        return true;
    gpu_target_destroy(kept->target);
    *kept = (gpu_surface){gpu_target_create_as(self->device, kind, width, height, error), width,
                          height};
    return kept->target != NULL;
}

static bool paint_shadows(painter *self, const painting *work, karst_error *error) {
    if (!fit_target(self, GPU_TARGET_DEPTH, SHADOW_MAP_SIZE, SHADOW_MAP_SIZE, error))
        return false;
    gpu_pass_begin(self->device, &(gpu_pass){self->targets[GPU_TARGET_DEPTH], .clear = true});
    shader_form blocks = {SHADER_CASTER, 0}, ground = {SHADER_GROUND_CASTER, 0};
    const batch *lists = work->casters->lists[LENS_NEAR];
    bool painted = paint_runs(self, work, &lists[BATCH_OPAQUE], blocks, error) &&
                   paint_runs(self, work, &lists[BATCH_CUTOUT], blocks, error) &&
                   paint_runs(self, work, &lists[BATCH_PLAIN_GROUND], ground, error);
    gpu_pass_end(self->device);
    return painted;
}

static bool paint_offscreen(painter *self, const painting *work, karst_error *error) {
    gpu_surface size = work->frame->surface;
    const gpu_surface *picture = &self->targets[GPU_TARGET_PICTURE];
    const gpu_surface *samples = &self->targets[GPU_TARGET_MULTISAMPLED];
    if (!fit_target(self, GPU_TARGET_PICTURE, size.width, size.height, error))
        return false;
    if (!work->frame->antialias)
        return paint_world(self, work, *picture, error);
    if (!fit_target(self, GPU_TARGET_MULTISAMPLED, size.width, size.height, error) ||
        !paint_world(self, work, *samples, error))
        return false;
    gpu_copy_picture(self->device, *picture, *samples);
    return true;
}

bool painter_paint(painter *self, const painting *work, karst_error *error) {
    const render_frame *frame = work->frame;
    self->uniforms = *work->shared;
    self->programs.common = self->tables.pictures.paired ? VARIANT_PAIRED : 0;
    layers_animate(&self->tables.pictures, frame->seconds);
    if (work->casters && !paint_shadows(self, work, error))
        return false;
    if (!frame->eye_fluid && !frame->antialias)
        return paint_world(self, work, frame->surface, error);
    if (!paint_offscreen(self, work, error))
        return false;
    gpu_surface picture = self->targets[GPU_TARGET_PICTURE];
    if (!frame->eye_fluid) {
        gpu_copy_picture(self->device, frame->surface, picture);
        return true;
    }
    gpu_pass_begin(self->device, &(gpu_pass){.surface = frame->surface});
    bool painted = paint_quads(self, SHADER_IMMERSION, gpu_target_texture(picture.target),
                               IMMERSION_QUADS, error);
    gpu_pass_end(self->device);
    return painted;
}
