/* What is seen from above, of real blocks or of a relief. Both fill every cell of the tile. */
#pragma once

#include "karst/chart.h"
#include "voxel/column.h"
#include "voxel/relief.h"

void chart_read_column(const karst_blocks *blocks, const column *stack, bool roofed,
                       karst_chart_tile *tile);
void chart_read_relief(const karst_blocks *blocks, const relief *shape, bool roofed,
                       karst_chart_tile *tile);
/* After either of those. */
void chart_read_tint(const relief_tint *tint, karst_chart_tile *tile);
