#include "world/packer.h"

#include "store/frame.h"

enum { FEWEST_CHUNKS = 32, SHARE_BYTE_LIMIT = 32 << 20 };

/* Chunks of one block come in runs, which the store packs only once. */
static bool is_worth_packing(const chunk *cells) {
    return cells->plane_count > 0 || cells->layer;
}

static byte_span pack(frame_coder *coder, const karst_blocks *blocks, const chunk *cells) {
    byte_span frame;
    void *copy =
        frame_pack(coder, blocks, cells, &frame) ? heap_allocate(coder->heap, frame.size) : NULL;
    return copy ? (byte_span){memcpy(copy, frame.bytes, frame.size), frame.size} : (byte_span){0};
}

static void pack_share(packer *packing) {
    if (packing->count == 0)
        return;
    frame_coder coder = {.heap = packing->blocks->heap};
    for (size_t bytes = 0, i; bytes < SHARE_BYTE_LIMIT && (i = packing->next++) < packing->count;) {
        if (is_worth_packing(packing->chunks[i].cells))
            packing->frames[i] = pack(&coder, packing->blocks, packing->chunks[i].cells);
        bytes += packing->frames[i].size;
    }
    frame_coder_clear(&coder);
}

static void run_share(job *task) {
    packer *packing = (packer *)task;
    mutex_lock(&packing->lock);
    pack_share(packing);
    mutex_unlock(&packing->lock);
}

void packer_init(packer *packing) {
    *packing = (packer){.task = {.run = run_share}};
    mutex_init(&packing->lock);
}

void packer_destroy(packer *packing) {
    mutex_destroy(&packing->lock);
}

bool packer_begin(packer *packing, const karst_blocks *blocks, const store_batch *batch) {
    byte_span *frames = batch->chunk_count >= FEWEST_CHUNKS
                            ? heap_zeroed(blocks->heap, batch->chunk_count, sizeof *frames)
                            : NULL;
    mutex_lock(&packing->lock);
    packing->blocks = blocks;
    packing->chunks = batch->chunks;
    packing->frames = frames;
    packing->count = frames ? batch->chunk_count : 0;
    packing->next = 0;
    mutex_unlock(&packing->lock);
    return frames != NULL;
}

const byte_span *packer_finish(packer *packing) {
    pack_share(packing);
    mutex_lock(&packing->lock);
    packing->next = packing->count;
    mutex_unlock(&packing->lock);
    return packing->frames;
}

void packer_end(packer *packing) {
    mutex_lock(&packing->lock);
    for (size_t i = 0; i < packing->count; i++)
        karst_free((void *)packing->frames[i].bytes);
    karst_free(packing->frames);
    packing->frames = NULL;
    packing->count = 0;
    mutex_unlock(&packing->lock);
}
