/* The marks of level 0, found one block at a time. */
#pragma once

#include "store/mark.h"
#include "voxel/column.h"

mark reference_mark(const karst_blocks *blocks, const column *generated, const column *edited,
                    int32_t x, int32_t z);
