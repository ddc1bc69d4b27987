#include "render/painter_quads.h"

bool painter_bind(painter *self, int shader, unsigned variant, gpu_bindings bindings,
                  karst_error *error) {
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
    self->uniforms.meeting_depth = LENS_MEETING_DEPTH;
    self->uniforms.range_side = range == LENS_NEAR ? -1 : 1;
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

bool paint_runs(painter *self, const painting *work, const batch *list, shader_form plain,
                karst_error *error) {
    gpu_bindings bindings = painter_quad_bindings(self, work, plain.variant);
    const gpu_range *ranges = list->ranges.bytes;
    size_t listed = 0;
    for (size_t i = 0; i < list->run_count; i++) {
        batch_run run = ((const batch_run *)list->runs.bytes)[i];
        shader_form form = effects_form(plain, run, self->shown.in_use);
        self->uniforms.dissolve_from = run.from;
        self->uniforms.dissolve_to = run.to;
        if (effects_draw_run(run, self->shown.in_use)) {
            if (!painter_bind(self, form.shader, form.variant, bindings, error))
                return false;
            if (form.variant & VARIANT_SHARED)
                gpu_draw_shared_quads(self->device, (const gpu_quad *)list->vertices.bytes + listed,
                                      run.listed_count);
            else if (list->is_listed)
                gpu_draw_listed_quads(self->device, (const uint32_t *)list->listed.bytes + listed,
                                      run.listed_count);
            else
                gpu_draw_quads(self->device, ranges, run.count);
        }
        listed += run.listed_count;
        ranges += run.count;
    }
    return true;
}

/* The sieve knows only the centres of pixels, which multisampling does not keep to. */
static bool is_sifted(const painter *self, const render_frame *frame) {
    return gpu_is_software(self->device) && !frame->no_culling && !frame->antialias;
}

static int wireframe_shader(batch_kind kind) {
    if (kind <= BATCH_PLAIN || kind == BATCH_BLENDED)
        return BATCH_OPAQUE;
    return batch_is_ground(kind) ? BATCH_GROUND : (int)kind;
}

/* Without effects. */
static shader_form form_of(const painter *self, const painting *work, batch_kind kind) {
    if (work->frame->mode == RENDER_MODE_WIREFRAME)
        return (shader_form){wireframe_shader(kind), VARIANT_WIREFRAME};
    bool shadowed = work->casters && batch_is_textured(kind);
    /* What BATCH_GROUND gives a vertex depends on its quad. */
    bool shared = is_sifted(self, work->frame) && batch_is_smooth(kind) && kind != BATCH_GROUND;
    return (shader_form){(int)kind,
                         (shadowed ? VARIANT_SHADOWED : 0U) | (shared ? VARIANT_SHARED : 0U)};
}

/* Drivers finish compiling at the first draw. With no uniforms, it covers no pixel. */
static bool rehearse(painter *self, const painting *work, shader_form form, karst_error *error) {
    self->uniforms = (scene){.depth_bias = 1};
    bool bound = painter_bind(self, form.shader, form.variant,
                              painter_quad_bindings(self, work, form.variant), error);
    if (bound)
        gpu_draw_quads(self->device, &(gpu_range){0, 1}, 1);
    self->uniforms = *work->shared;
    return bound;
}

bool painter_choose_effects(painter *self, const painting *work, karst_error *error) {
    effects_need need = {
        .draws = work->draws,
        .programs = &self->programs,
        .wanted = VARIANT_DISSOLVING | (work->shared->shade_strength > 0 ? VARIANT_SHADED : 0),
        .still = work->still,
    };
    for (batch_kind kind = 0; kind < BATCH_COUNT; kind++)
        need.forms[kind] = form_of(self, work, kind);
    shader_form next;
    return !effects_choose(&self->shown, &need, &next) || rehearse(self, work, next, error);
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
    for (batch_kind turn = first; turn < end; turn++) {
        batch_kind kind = kind_in_turn(self, turn);
        if (!paint_runs(self, work, &work->draws->lists[range][kind], form_of(self, work, kind),
                        error))
            return false;
    }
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
