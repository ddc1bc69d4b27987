/* Pieces that are drawn over the world, and take no input. */
#pragma once

#include "ui/pen.h"

typedef struct hud_row {
    char label[64], value[128];
} hud_row;

/* Text with a shadow, to be read against the world. */
void widget_label(const pen *draw, text line, int x, int y, double opacity);
/* Text on a panel, wrapped and centred from side to side. Returns the y that is free above it. */
int widget_notice(const pen *draw, const char *message, int bottom, canvas_color panel,
                  double opacity);
/* Labels and values in two columns, on a panel in the top left corner. */
void widget_table(const pen *draw, const hud_row *rows, size_t count, double opacity);
