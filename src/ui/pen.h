/* What drawing needs, and the size of a point. */
#pragma once

#include "ui/font.h"
#include "ui/theme.h"

typedef struct pen {
    canvas *flat;
    font *letters;
    int width, height; /* of the surface, in pixels */
    double scale;      /* pixels to a point */
} pen;

/* It grows with the window and the display's density, times the user's `zoom`, as far as the window
 * has room. */
double pen_choose_scale(gpu_surface surface, double density, double zoom);
/* At least one. */
int pen_pixels(const pen *draw, double points);

typedef enum pen_align { PEN_LEFT, PEN_CENTRE, PEN_RIGHT } pen_align;

/* Zero gives TEXT_SIZE and INK. */
typedef struct pen_style {
    int size; /* in points */
    canvas_color color;
    pen_align align;
    bool bold;
} pen_style;

/* One line in the middle of the rectangle's height, cut short with an ellipsis if need be. */
void pen_write(const pen *draw, canvas_rect rect, const char *string, pen_style style);
int pen_width(const pen *draw, const char *string, pen_style style);
/* Wrapped to the rectangle's width and at line breaks, for as many lines as it has room for. */
void pen_paragraph(const pen *draw, canvas_rect rect, const char *string, pen_style style);
/* The width and height that the paragraph takes, given that much room. */
canvas_rect pen_measure(const pen *draw, int room, const char *string, pen_style style);

/* A menu's panel, with its rim and shadow. */
void pen_panel(const pen *draw, canvas_rect rect);
/* Dims all that has been drawn. */
void pen_veil(const pen *draw);

/* Each takes a strip of that many points off one side of `from`, and returns it. */
canvas_rect pen_cut_top(const pen *draw, canvas_rect *from, double points);
canvas_rect pen_cut_bottom(const pen *draw, canvas_rect *from, double points);
canvas_rect pen_cut_left(const pen *draw, canvas_rect *from, double points);
canvas_rect pen_cut_right(const pen *draw, canvas_rect *from, double points);
/* Smaller by that many points on the left and right, and at the top and bottom. */
canvas_rect pen_inset(const pen *draw, canvas_rect rect, double across, double down);
/* One of `count` equal columns, with a GAP between them. */
canvas_rect pen_column(const pen *draw, canvas_rect row, int column, int count);
/* In the middle of the surface: that many points, or what fits within the margins. */
canvas_rect pen_centre(const pen *draw, double width, double height);
