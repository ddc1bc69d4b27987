#include "render/effects.h"

#include "common/numbers.h"

enum { PICTURES_OF_REST = 5 };

bool effects_draw_run(batch_run run, unsigned in_use) {
    return in_use & VARIANT_DISSOLVING || (run.from <= 0.5F && run.to > 0.5F);
}

shader_form effects_form(shader_form plain, batch_run run, unsigned in_use) {
    shader_form form = plain;
    if (plain.shader < BATCH_COUNT && !(plain.variant & VARIANT_WIREFRAME))
        form.variant |= in_use & VARIANT_SHADED;
    if (batch_run_is_whole(run) || !(in_use & VARIANT_DISSOLVING))
        return form;
    /* The most able shader serves for its like, so that there are fewer to compile. */
    if (plain.shader <= BATCH_PLAIN)
        form.shader = BATCH_CUTOUT;
    if (plain.shader == BATCH_EVEN_GROUND)
        form = (shader_form){BATCH_GROUND, form.variant & ~(unsigned)VARIANT_SHARED};
    form.variant |= VARIANT_DISSOLVING;
    return form;
}

/* How many of the forms that a picture would take are not compiled. `last` gets one of them. */
static int count_missing(const effects_need *need, unsigned in_use, shader_form *last) {
    uint32_t missing = 0;
    for (int range = 0; range < LENS_RANGE_COUNT; range++)
        for (batch_kind kind = 0; kind < BATCH_COUNT; kind++) {
            const batch *list = &need->draws->lists[range][kind];
            const batch_run *runs = list->runs.bytes;
            for (size_t i = 0; i < list->run_count; i++) {
                shader_form form = effects_form(need->forms[kind], runs[i], in_use);
                if (!effects_draw_run(runs[i], in_use) || shaders_have(need->programs, form))
                    continue;
                missing |= 1U << (form.variant & VARIANT_DISSOLVING ? BATCH_COUNT : 0)
                              << form.shader;
                *last = form;
            }
        }
    return __builtin_popcount(missing);
}

bool effects_choose(effects *self, const effects_need *need, shader_form *next) {
    unsigned shade_as_it_was = self->in_use & VARIANT_SHADED;
    const unsigned lesser[] = {shade_as_it_was | VARIANT_DISSOLVING, need->wanted & VARIANT_SHADED,
                               shade_as_it_was};
    self->in_use = need->wanted;
    int fewest = need->still ? 0 : count_missing(need, need->wanted, next);
    for (size_t i = 0; fewest > 0 && i < LENGTH(lesser); i++) {
        int missing = count_missing(need, lesser[i], &(shader_form){0});
        self->in_use = missing < fewest ? lesser[i] : self->in_use;
        fewest = min_i32(fewest, missing);
    }
    bool due = self->in_use != need->wanted && fewest == 0 && self->rest == 0;
    self->rest = due || fewest > 0 ? PICTURES_OF_REST : max_i32(self->rest - 1, 0);
    return due;
}
