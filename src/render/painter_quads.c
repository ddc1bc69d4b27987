#include "render/painter_quads.h"

bool painter_bind(painter *self, int shader, unsigned variant, gpu_bindings bindings,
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

void painter_enter_range(painter *self, int range) {
    const lens_range *entered = &lens_ranges[range];
    float near = entered->depths.low, far = entered->depths.high;
    self->uniforms.depth_scale = 1 + 2 * near / (far - near);
    self->uniforms.depth_bias = -near * (1 + self->uniforms.depth_scale);
    gpu_set_depth_range(self->device, entered->stored.low, entered->stored.high);
}

gpu_bindings painter_quad_bindings(const painter *self, const painting *work, unsigned variant) {
    gpu_target *shadows =
        variant & VARIANT_SHADOWED ? self->targets[GPU_TARGET_DEPTH].target : NULL;
    return (gpu_bindings){
        .textures = {work->store->quads, work->store->owners, self->tables.materials,
                     self->tables.models, self->tables.pictures.texture, work->shade_map,
                     shadows ? gpu_target_texture(shadows) : NULL, work->store->biomes.texture}};
}

/* The most able one serves for its like, since each that is compiled is a hitch. */
static int dissolving_shader(int shader) {
    if (shader <= BATCH_PLAIN)
        return BATCH_CUTOUT;
    return shader == BATCH_EVEN_GROUND ? BATCH_GROUND : shader;
}

/* Whether all that it gives a vertex is the same in every quad that has that vertex. */
static bool can_share_vertices(int shader, unsigned variant) {
    return !(variant & VARIANT_WIREFRAME) &&
           (shader == BATCH_EVEN_GROUND || shader == BATCH_PLAIN_GROUND ||
            shader == BATCH_FAR_LAND);
}

bool paint_runs(painter *self, const painting *work, const batch *list, int shader,
                unsigned variant, karst_error *error) {
    gpu_bindings bindings = painter_quad_bindings(self, work, variant);
    const gpu_range *ranges = list->ranges.bytes;
    size_t listed = 0;
    for (size_t i = 0; i < list->run_count; i++) {
        batch_run run = ((const batch_run *)list->runs.bytes)[i];
        bool whole = batch_run_is_whole(run);
        int used = whole ? shader : dissolving_shader(shader);
        bool shared = list->is_listed && can_share_vertices(used, variant);
        unsigned extras = (whole ? 0 : VARIANT_DISSOLVING) | (shared ? VARIANT_SHARED : 0);
        self->uniforms.dissolve_from = run.from;
        self->uniforms.dissolve_to = run.to;
        if (!painter_bind(self, used, variant | extras, bindings, error))
            return false;
        if (shared)
            gpu_draw_shared_quads(self->device, (const gpu_quad *)list->vertices.bytes + listed,
                                  run.listed_count);
        else if (list->is_listed)
            gpu_draw_listed_quads(self->device, (const uint32_t *)list->listed.bytes + listed,
                                  run.listed_count);
        else
            gpu_draw_quads(self->device, ranges, run.count);
        listed += run.listed_count;
        ranges += run.count;
    }
    return true;
}

static int wireframe_shader(batch_kind kind) {
    if (kind <= BATCH_PLAIN || kind == BATCH_BLENDED)
        return BATCH_OPAQUE;
    return batch_is_ground(kind) ? BATCH_GROUND : (int)kind;
}

static bool paint_batch(painter *self, const painting *work, int range, batch_kind kind,
                        karst_error *error) {
    const batch *list = &work->draws->lists[range][kind];
    if (work->frame->mode == RENDER_MODE_WIREFRAME)
        return paint_runs(self, work, list, wireframe_shader(kind), VARIANT_WIREFRAME, error);
    bool shadowed = work->casters && batch_is_textured(kind);
    return paint_runs(self, work, list, (int)kind,
                      (work->shade_map ? VARIANT_SHADED : 0) | (shadowed ? VARIANT_SHADOWED : 0),
                      error);
}

/* The sieve knows only the centres of pixels, which multisampling does not keep to. */
static bool is_sifted(const painter *self, const render_frame *frame) {
    return gpu_is_software(self->device) && !frame->no_culling && !frame->antialias;
}

bool painter_begin_sifting(painter *self, const painting *work, karst_error *error) {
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

bool paint_blended(painter *self, const painting *work, int range, karst_error *error) {
    return paint_kinds(self, work, range, BATCH_BLENDED, BATCH_COUNT, error);
}

/* In two steps, so that the driver fills the pixels of what is near while the rest is sifted. */
bool paint_solids(painter *self, const painting *work, int range, karst_error *error) {
    painter_enter_range(self, range);
    return paint_kinds(self, work, range, 0, BATCH_PLAIN_GROUND, error) &&
           paint_kinds(self, work, range, BATCH_PLAIN_GROUND, BATCH_BLENDED, error);
}
