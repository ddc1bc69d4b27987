/* The one visual style of the HUD, the menus and the console. */
#pragma once

#include "ui/canvas.h"

static const canvas_color INK = {245, 243, 236, 255};
static const canvas_color FAINT_INK = {170, 183, 192, 255};
static const canvas_color WARNING_INK = {255, 150, 134, 255};
static const canvas_color ACCENT = {126, 208, 150, 255};
static const canvas_color INK_ON_ACCENT = {10, 32, 20, 255};

static const canvas_color PANEL = {14, 18, 24, 178};      /* lets the world show through */
static const canvas_color MENU_PANEL = {19, 25, 32, 251}; /* hardly does */
static const canvas_color WARNING_PANEL = {160, 42, 34, 235};
static const canvas_color WELL = {0, 0, 0, 105};  /* sunk into a panel */
static const canvas_color VEIL = {6, 9, 13, 120}; /* over what lies behind a menu */

/* Sizes are in points, which are pixels in a window of 1280 by 720. */
enum {
    MARGIN = 12,
    GAP = 8,
    RADIUS = 8,
    ROW_HEIGHT = 36, /* of a button, a field and the like */
    LINE_HEIGHT = 20,
    SMALL_TEXT_SIZE = 12,
    TEXT_SIZE = 14,
    HEADING_SIZE = 20,
    /* Points shrink until the window has room for this many. */
    LEAST_WIDTH = 560,
    LEAST_HEIGHT = 400,
};
