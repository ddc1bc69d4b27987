/* The painter's state, and its drawing of the batches of quads. All of it goes within a pass. */
#pragma once

#include "render/effects.h"
#include "render/looks.h"
#include "render/painter.h"
#include "render/shaders.h"
#include "render/sieve.h"

struct painter {
    gpu *device;
    looks tables;
    shaders programs;
    effects shown;
    sieve finer;
    gpu_texture *clouds;
    gpu_buffer *line_vertices, *prop_vertices;
    gpu_surface targets[GPU_TARGET_KIND_COUNT]; /* each made when first needed */
    scene uniforms;                             /* the painting's, with what a draw changes */
};

bool painter_bind(painter *self, int shader, unsigned variant, gpu_bindings bindings,
                  karst_error *error);
void painter_enter_range(painter *self, int range);

/* For the shaders that read the arena. */
gpu_bindings painter_quad_bindings(const painter *self, const painting *work, unsigned variant);
bool paint_runs(painter *self, const painting *work, const batch *list, shader_form plain,
                karst_error *error);
/* Both once a picture, before its solids. */
bool painter_choose_effects(painter *self, const painting *work, karst_error *error);
bool painter_begin_sifting(painter *self, const painting *work, karst_error *error);
bool paint_solids(painter *self, const painting *work, int range, karst_error *error);
/* After all solids, and in a range that has been entered. */
bool paint_blended(painter *self, const painting *work, int range, karst_error *error);
