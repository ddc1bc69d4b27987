/* The one visual style, and the pieces that are drawn in it. */
#pragma once

#include "platform/input.h"
#include "ui/font.h"
#include "ui/hud.h"

static const canvas_color INK = {245, 243, 236, 255};
static const canvas_color FAINT_INK = {178, 190, 198, 255};
static const canvas_color PANEL = {14, 18, 24, 178};
static const canvas_color WARNING_PANEL = {150, 34, 28, 230};

static const input_key WALKING_KEYS[] = {INPUT_KEY_W, INPUT_KEY_A, INPUT_KEY_S, INPUT_KEY_D, 0};

/* Sizes are in points, which are pixels in a window of 1280 by 720. */
enum { MARGIN = 12, RADIUS = 8, TEXT_SIZE = 14 };

typedef struct pen {
    canvas *flat;
    font *letters;
    int width, height; /* of the surface, in pixels */
    double scale;      /* pixels to a point */
} pen;

/* At least one. */
int pen_pixels(const pen *draw, double points);

/* Text with a shadow, to be read against the world. */
void widget_label(const pen *draw, text line, int x, int y, double opacity);
/* Text on a panel, wrapped and centred from side to side. Returns the y that is free above it. */
int widget_notice(const pen *draw, const char *message, int bottom, canvas_color panel,
                  double opacity);
/* Labels and values in two columns, on a panel in the top left corner. */
void widget_table(const pen *draw, const hud_row *rows, size_t count, double opacity);
/* Labels a row with keys, up to INPUT_KEY_NONE, named as the player's own keyboard has them. */
void widget_name_keys(hud_row *row, const input_key *keys);
