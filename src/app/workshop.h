/* The wand, the selection and the preview of a paste, as the player meets them. */
#pragma once

#include "app/shell.h"
#include "karst/build.h"
#include "render/render.h"

/* Starts from all zero. */
typedef struct workshop {
    uint32_t ghost_serial; /* of the clipboard that the renderer holds */
    int32_t lift;          /* of the preview, in blocks */
} workshop;

/* These work on app->session. */

karst_kit *workshop_kit(const shell *app);
/* Further than the hand reaches. */
bool workshop_aim(const shell *app, karst_target *target);
/* Where the clipboard would go. */
karst_box workshop_preview_box(const shell *app);
/* True if it has taken the event. */
bool workshop_handle(shell *app, const input_event *event);
/* Adds the outlines and the preview to a frame. */
void workshop_mark(shell *app, render_frame *frame);
/* Sizes and keys, at the top of the screen. */
void workshop_draw_hud(const shell *app);
