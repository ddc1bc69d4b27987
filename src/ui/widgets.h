/* Pieces that are drawn over the world, and take no input. */
#pragma once

#include "platform/input.h"
#include "ui/hud.h"
#include "ui/pen.h"

static const input_key WALKING_KEYS[] = {INPUT_KEY_W, INPUT_KEY_A, INPUT_KEY_S, INPUT_KEY_D, 0};

/* Text with a shadow, to be read against the world. */
void widget_label(const pen *draw, text line, int x, int y, double opacity);
/* Text on a panel, wrapped and centred from side to side. Returns the y that is free above it. */
int widget_notice(const pen *draw, const char *message, int bottom, canvas_color panel,
                  double opacity);
/* Labels and values in two columns, on a panel in the top left corner. */
void widget_table(const pen *draw, const hud_row *rows, size_t count, double opacity);
/* Labels a row with keys, up to INPUT_KEY_NONE, named as the player's own keyboard has them. */
void widget_name_keys(hud_row *row, const input_key *keys);
