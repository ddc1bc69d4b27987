/* What the world refuses, and the words that it does so in. */
#pragma once

#include "karst/world.h"

#define BOX_LIMIT_TEXT "2000x2000x2000 or 4000x480x4000 blocks"

extern const karst_box WHOLE_WORLD;

bool check_pos(karst_pos pos, karst_error *error);
bool check_box(karst_box box, karst_error *error);
bool check_chunk(karst_chunk_pos pos, karst_error *error);
bool check_block(const karst_blocks *blocks, karst_block block, karst_error *error);
