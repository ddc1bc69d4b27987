/* A chunk, a tile's marks or a recipe, as a zstd frame that carries its own block names. */
#pragma once

#include "base/memory.h"
#include "store/database.h"
#include "store/mark.h"
#include "voxel/chunk.h"

#include <zstd.h>

/* Working memory, for one thread at a time. All zero is ready. */
typedef struct frame_coder {
    ZSTD_CCtx *packer;
    ZSTD_DCtx *unpacker;
    LIST(uint8_t) plain, packed;
    const karst_allocator *heap;
} frame_coder;

void frame_coder_clear(frame_coder *coder);

/* The frame is borrowed until the coder's next use. False when memory runs out. */
bool frame_pack(frame_coder *coder, const karst_blocks *blocks, const chunk *cells,
                byte_span *frame);
/* Unless memory ran out, a failure gives a few words on the flaw. */
const chunk *frame_unpack(frame_coder *coder, karst_blocks *blocks, byte_span frame,
                          karst_error *error);
/* Likewise. A tile with no marks is a frame of no bytes. */
bool frame_pack_marks(frame_coder *coder, const karst_blocks *blocks, const mark_tile *tile,
                      byte_span *frame);
bool frame_unpack_marks(frame_coder *coder, karst_blocks *blocks, byte_span frame, int32_t level,
                        mark_tile *tile, karst_error *error);
bool frame_pack_recipe(frame_coder *coder, byte_span recipe, byte_span *frame);
/* Into coder->plain. */
bool frame_unpack_recipe(frame_coder *coder, byte_span frame, karst_error *error);

/* The steps of those. The first four are false when memory runs out. */

/* Copies a row's frame to coder->packed, so that it can be unpacked with the connection free. */
bool frame_keep(frame_coder *coder, byte_span frame);
/* These two add to coder->plain, which the next compresses and the one after fills. */
bool frame_append(frame_coder *coder, const void *bytes, size_t size);
bool frame_append_names(frame_coder *coder, const karst_blocks *blocks, const karst_block *palette,
                        uint32_t count);
bool frame_compress(frame_coder *coder, byte_span *frame);
bool frame_decompress(frame_coder *coder, byte_span frame, karst_error *error);

static inline bool frame_flawed(const char *flaw, karst_error *error) {
    karst_fail(error, KARST_ERROR_CORRUPT, "%s", flaw);
    return false;
}
