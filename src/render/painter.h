/* The passes of a frame, and the shaders and textures that they need. */
#pragma once

#include "render/batches.h"
#include "render/ghost.h"
#include "render/lines.h"
#include "render/props.h"
#include "render/scene.h"

typedef struct painter painter;

/* All that one picture is made from. */
typedef struct painting {
    const render_frame *frame;
    const scene *shared;
    const arena *store;
    batches *draws; /* for a software renderer, the painter sifts them */
    const lens *culled_for;
    const lines *strokes;
    const ghost *preview;
    const props *loose;
    const gpu_texture *shade_map; /* NULL until mountains have cast shade */
    const batches *casters;       /* NULL without sun shadows */
    bool still;                   /* no time has passed since the last */
} painting;

painter *painter_create(gpu *device, const pack_set *packs, const karst_blocks *blocks,
                        karst_error *error);
/* Takes NULL too. */
void painter_destroy(painter *self);
bool painter_set_looks(painter *self, const pack_set *packs, const karst_blocks *blocks,
                       karst_error *error);
bool painter_paint(painter *self, const painting *work, karst_error *error);
