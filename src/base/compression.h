/* zstd's working memory, from an allocator. */
#pragma once

#include "karst/memory.h"

#include <zstd.h>

/* NULL when memory runs out. */
ZSTD_CCtx *zstd_packer_create(const karst_allocator *heap);
ZSTD_DCtx *zstd_unpacker_create(const karst_allocator *heap);
