/* From the marks of one level to those of the next, and what of them shows. */
#pragma once

#include "store/mark.h"

/* What is smaller than one part in this many of a cell's area is left out. That is about a pixel,
 * as a cell is seen from 64 to 128 of its widths away. A thing's size is its largest face. */
enum { PIXELS_PER_CELL = 128 };

/* The mark of a cell at `level`, from its quarters in [z][x] order. */
mark mark_fold(const mark *const quarters[4], int32_t level);
/* Replaces the quarter of `parent` that lies over the tile at `pos`. */
void marks_fold(const mark_tile *tile, karst_tile_pos pos, mark_tile *parent);

/* All of a mark that is drawn: the layers that cover most of the cell, and the boxes that stand
 * clear of them, with x and z now in quarter cells. */
mark mark_outline(const mark *cell, int32_t level);
/* The highest peak. */
int32_t marks_ceiling(const mark_tile *tile);
