#include "render/painter.h"

#include <stdlib.h>

#include "render/clouds.h"
#include "render/looks.h"
#include "render/shaders.h"
#include "render/shadow.h"
#include "render/sieve.h"

enum { SUN_AND_MOON = 2, STARS = 2400 };
/* These follow from the grids in their shaders. */
enum { DOME_QUADS = 48 * 24, BRUSH_QUADS = 48 * 24, IMMERSION_QUADS = 24 * 24 };

struct painter {
    gpu *device;
    looks tables;
    shaders programs;
    sieve finer;
    gpu_texture *clouds;
    gpu_buffer *line_vertices, *prop_vertices;
    gpu_surface targets[GPU_TARGET_KIND_COUNT]; /* each made when first needed */
    scene uniforms;                             /* the painting's, with what a draw changes */
};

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

static bool bind(painter *self, int shader, unsigned variant, gpu_bindings bindings,
                 karst_error *error) {
    variant |= self->tables.pictures.paired ? VARIANT_PAIRED : 0;
    const gpu_pipeline *program =
        shaders_get(&self->programs, self->device, shader, variant, error);
    bindings.uniforms = &self->uniforms;
    bindings.uniforms_size = sizeof self->uniforms;
    if (program)
        gpu_bind(self->device, program, &bindings);
    return program != NULL;
}

static void enter_range(painter *self, int range) {
    const lens_range *entered = &lens_ranges[range];
    float near = entered->depths.low, far = entered->depths.high;
    self->uniforms.depth_scale = 1 + 2 * near / (far - near);
    self->uniforms.depth_bias = -near * (1 + self->uniforms.depth_scale);
    gpu_set_depth_range(self->device, entered->stored.low, entered->stored.high);
}

/* For shaders that make their quads from nothing but a number. */
static bool paint_quads(painter *self, int shader, const gpu_texture *texture, uint32_t count,
                        karst_error *error) {
    if (!bind(self, shader, 0, (gpu_bindings){.textures = {texture}}, error))
        return false;
    gpu_draw_quads(self->device, &(gpu_range){0, count}, 1);
    return true;
}

static gpu_bindings quad_bindings(const painter *self, const painting *work, unsigned variant) {
    gpu_target *shadows =
        variant & VARIANT_SHADOWED ? self->targets[GPU_TARGET_DEPTH].target : NULL;
    return (gpu_bindings){
        .textures = {work->store->quads, work->store->owners, self->tables.materials,
                     self->tables.models, self->tables.pictures.texture, work->shade_map,
                     shadows ? gpu_target_texture(shadows) : NULL, work->store->biomes.texture}};
}

static bool paint_runs(painter *self, const painting *work, const batch *list, int shader,
                       unsigned variant, karst_error *error) {
    gpu_bindings bindings = quad_bindings(self, work, variant);
    const gpu_range *ranges = list->ranges.bytes;
    const uint32_t *listed = list->listed.bytes;
    for (size_t i = 0; i < list->run_count; i++) {
        batch_run run = ((const batch_run *)list->runs.bytes)[i];
        bool whole = batch_run_is_whole(run);
        self->uniforms.dissolve_from = run.from;
        self->uniforms.dissolve_to = run.to;
        /* One shader dissolves all solid blocks: each that is compiled is a hitch. */
        if (!bind(self, !whole && shader <= BATCH_PLAIN ? BATCH_CUTOUT : shader,
                  whole ? variant : variant | VARIANT_DISSOLVING, bindings, error))
            return false;
        if (list->is_listed) {
            gpu_draw_listed_quads(self->device, listed, run.listed_count);
            listed += run.listed_count;
        } else {
            gpu_draw_quads(self->device, ranges, run.count);
        }
        ranges += run.count;
    }
    return true;
}

static int wireframe_shader(batch_kind kind) {
    if (kind <= BATCH_PLAIN || kind == BATCH_BLENDED)
        return BATCH_OPAQUE;
    return kind == BATCH_PLAIN_GROUND ? BATCH_GROUND : (int)kind;
}

static bool paint_batch(painter *self, const painting *work, int range, batch_kind kind,
                        karst_error *error) {
    const batch *list = &work->draws->lists[range][kind];
    if (work->frame->mode == RENDER_MODE_WIREFRAME)
        return paint_runs(self, work, list, wireframe_shader(kind), VARIANT_WIREFRAME, error);
    bool shadowed =
        work->casters && (kind < BATCH_PLAIN || kind == BATCH_GROUND || kind == BATCH_BLENDED);
    return paint_runs(self, work, list, (int)kind,
                      (work->shade_map ? VARIANT_SHADED : 0) | (shadowed ? VARIANT_SHADOWED : 0),
                      error);
}

/* The sieve knows only the centres of pixels, which multisampling does not keep to. */
static bool is_sifted(const painter *self, const render_frame *frame) {
    return gpu_is_software(self->device) && !frame->no_culling && !frame->antialias;
}

static bool begin_sifting(painter *self, const painting *work, karst_error *error) {
    sieve_rules rules = {work->store, work->culled_for, self->tables.solid_pixels,
                         work->frame->mode == RENDER_MODE_FROZEN_FRUSTUM, work->frame->simd};
    return !is_sifted(self, work->frame) || sieve_begin(&self->finer, rules, error);
}

/* Leaves cover more of the ground than it does of them, but a graphics card would rather have what
 * never discards first. */
static batch_kind kind_in_turn(const painter *self, batch_kind turn) {
    if (!gpu_is_software(self->device) || turn > BATCH_CUTOUT)
        return turn;
    return turn == BATCH_OPAQUE ? BATCH_CUTOUT : BATCH_OPAQUE;
}

static bool paint_kinds(painter *self, const painting *work, int range, batch_kind first,
                        batch_kind end, karst_error *error) {
    if (is_sifted(self, work->frame) &&
        !sieve_sift(&self->finer, work->draws, range, first, end, error))
        return false;
    for (batch_kind kind = first; kind < end; kind++)
        if (!paint_batch(self, work, range, kind_in_turn(self, kind), error))
            return false;
    return true;
}

/* In two steps, so that the driver fills the pixels of what is near while the rest is sifted. */
static bool paint_solids(painter *self, const painting *work, int range, karst_error *error) {
    enter_range(self, range);
    return paint_kinds(self, work, range, 0, BATCH_PLAIN_GROUND, error) &&
           paint_kinds(self, work, range, BATCH_PLAIN_GROUND, BATCH_BLENDED, error);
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
    if (!bind(self, shader, 0,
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
    gpu_bindings bindings = quad_bindings(self, work, 0);
    bindings.vertices = self->prop_vertices;
    if (!bind(self, SHADER_PROPS, 0, bindings, error))
        return false;
    gpu_draw(self->device, 0, end - first);
    return true;
}

/* The sky comes after solid things, so that only the pixels that are left pay for it. */
static bool paint_world(painter *self, const painting *work, gpu_surface surface,
                        karst_error *error) {
    const float *color = backdrop_of(work);
    gpu_pass_begin(self->device, &(gpu_pass){surface, true, {color[0], color[1], color[2]}});
    bool painted = begin_sifting(self, work, error) && paint_solids(self, work, LENS_NEAR, error) &&
                   paint_ghost(self, work, error) && paint_solids(self, work, LENS_FAR, error) &&
                   paint_sky(self, work, error) &&
                   paint_batch(self, work, LENS_FAR, BATCH_BLENDED, error);
    enter_range(self, LENS_NEAR);
    painted = painted && paint_props(self, work, 0, work->loose->particle_count, error) &&
              paint_batch(self, work, LENS_NEAR, BATCH_BLENDED, error) &&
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
    const batch *lists = work->casters->lists[LENS_NEAR];
    bool painted = paint_runs(self, work, &lists[BATCH_OPAQUE], SHADER_CASTER, 0, error) &&
                   paint_runs(self, work, &lists[BATCH_CUTOUT], SHADER_CASTER, 0, error) &&
                   paint_runs(self, work, &lists[BATCH_GROUND], SHADER_GROUND_CASTER, 0, error);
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
