/* Reading and changing one state of a block. These work on its name, so that the table needs no
 * index of states and is quick to make. */
#pragma once

#include "voxel/blocks.h"

/* As states spell them. */
extern const char *const FACE_NAMES[KARST_FACE_COUNT];

/* The state's bit in karst_block_choice.unsaid, or 0 if the block has no such state. */
uint32_t block_state_bit(const karst_blocks *blocks, karst_block block, const char *key);
bool block_state_is(const karst_blocks *blocks, karst_block block, const char *key,
                    const char *value);
/* The same block with one state changed; unchanged if it has no such state or value. */
karst_block block_with(const karst_blocks *blocks, karst_block block, const char *key,
                       const char *value);
/* As karst_blocks_choose(), for a block that nobody defines but that the table has met. States that
 * the text leaves out are those of the first of its kind. */
bool block_choose_stranger(const karst_blocks *blocks, const char *text,
                           karst_block_choice *choice);
