#define ZSTD_STATIC_LINKING_ONLY /* for ZSTD_customMem */
#include "base/compression.h"

#include "base/memory.h"

static void *take_for_zstd(void *heap, size_t size) {
    return heap_allocate(heap, size);
}

static void give_back(void *heap, void *memory) {
    (void)heap;
    karst_free(memory);
}

ZSTD_CCtx *zstd_packer_create(const karst_allocator *heap) {
    return ZSTD_createCCtx_advanced((ZSTD_customMem){take_for_zstd, give_back, (void *)heap});
}

ZSTD_DCtx *zstd_unpacker_create(const karst_allocator *heap) {
    return ZSTD_createDCtx_advanced((ZSTD_customMem){take_for_zstd, give_back, (void *)heap});
}
