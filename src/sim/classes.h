/* The classes of cell that hosts ask about. */
#pragma once

#include "karst/probe.h"

bool check_class(karst_cell_class cells, karst_error *error);
bool block_is_of_class(const karst_blocks *blocks, karst_block block, karst_cell_class cells);
