/* An import under way: what every reader uses to name its blocks and to fill the clip. */
#pragma once

#include "base/map.h"
#include "base/words.h"
#include "common/geometry.h"
#include "formats/bytes.h"
#include "karst/formats.h"
#include "voxel/block_name.h"

typedef struct intake {
    karst_import *result;
    karst_blocks *blocks;
    karst_world *watched;
    karst_error *error;
    map meanings;          /* the block_info for each of the file's own numbers */
    uint64_t listed, done; /* cells */
} intake;

/* Makes the clip, into which the file will put `listed` cells. */
bool intake_begin(intake *in, const int64_t size[3], uint64_t listed);
/* The same for a file that lists every cell. Each side is at most 65,535. */
bool intake_begin_dense(intake *in, karst_pos size);

/* Fails for a name that is malformed or too long. */
bool intake_read_name(const intake *in, word text, block_name *name);
/* Gives one of the file's numbers its block. */
bool intake_define(intake *in, uint64_t number, const block_name *name);
/* False if the number has no block yet. */
bool intake_find(const intake *in, uint64_t number, karst_block *block);
/* As intake_find(), but that is damage. */
bool intake_look_up(const intake *in, uint64_t number, karst_block *block);

/* Gives the cells of one row, from the west. Rows are asked for from the north, and layers from the
 * bottom; y and z count from the low corner of the box. */
typedef bool row_reader(intake *in, void *source, int32_t y, int32_t z, karst_block *cells);

/* Air never takes the place of what is in the clip already. */
bool intake_fill(intake *in, karst_pos low, karst_pos size, row_reader *read_row, void *source);
/* As karst_clip_write(). The caller counts the cells into `done`. */
bool intake_write(intake *in, karst_box box, const karst_block *cells);
bool intake_set(intake *in, karst_pos pos, karst_block block);
/* Fits the blocks of these forms, a bit for each, to their neighbours. */
bool intake_fit_joints(intake *in, unsigned forms);
