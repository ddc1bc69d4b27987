/* The ball that sculpts smooth ground in play. It is in hand while it is the controls' tool. */
#pragma once

#include "app/controls.h"
#include "render/render.h"
#include "ui/hud.h"

enum { BRUSH_HINT_COUNT = 4 };

/* What breaking and placing do. */
typedef enum brush_mode {
    BRUSH_DIG_AND_RAISE,
    BRUSH_SMOOTH_AND_PAINT,
    BRUSH_MODE_COUNT
} brush_mode;

typedef struct brush {
    karst_sim *sim;
    controls *controls;
    brush_mode mode;
    int size;     /* an index into the radii */
    bool dragged; /* the button that is down has changed something */
} brush;

/* Borrows both. */
brush brush_start(karst_sim *sim, controls *hands);
bool brush_is_held(const brush *ball);
/* Takes it in hand, goes through its modes, and then puts it away. */
void brush_step_mode(brush *ball);
void brush_step_size(brush *ball, int steps);
/* Where a stroke would go. */
render_brush brush_preview(const brush *ball);
/* Returns how many it has filled. */
size_t brush_hints(const brush *ball, bool on_pad, hud_row rows[BRUSH_HINT_COUNT]);
