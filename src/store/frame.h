/* A chunk as a zstd frame that carries its own block names. */
#pragma once

#include "base/memory.h"
#include "store/database.h"
#include "voxel/chunk.h"

#include <zstd.h>

/* Working memory, for one thread at a time. All zero is ready. */
typedef struct frame_coder {
    ZSTD_CCtx *packer;
    ZSTD_DCtx *unpacker;
    LIST(uint8_t) plain, packed;
} frame_coder;

void frame_coder_clear(frame_coder *coder);

/* The frame is borrowed until the coder's next use. False when memory runs out. */
bool frame_pack(frame_coder *coder, const karst_blocks *blocks, const chunk *cells,
                byte_span *frame);
/* Unless memory ran out, a failure gives a few words on the flaw. */
const chunk *frame_unpack(frame_coder *coder, karst_blocks *blocks, byte_span frame,
                          karst_error *error);
