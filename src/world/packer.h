/* Compresses the chunks of a large save before its transaction. A second thread can share that,
 * while the save works out its marks. */
#pragma once

#include "base/jobs.h"
#include "base/mutex.h"
#include "store/store.h"

typedef struct packer {
    job task;   /* the second thread's share. It may run at any time, or never */
    mutex lock; /* held by that while it runs */
    const karst_blocks *blocks;
    const store_chunk *chunks;
    byte_span *frames;
    size_t count;
    atomic_size_t next;
} packer;

void packer_init(packer *packing);
void packer_destroy(packer *packing);

/* The save's thread calls these three in turn. None fails: the store packs whatever is left. The
 * first says whether there is work to share. */
bool packer_begin(packer *packing, const karst_blocks *blocks, const store_batch *batch);
/* For the batch's `frames`, and borrowed until the end. */
const byte_span *packer_finish(packer *packing);
void packer_end(packer *packing);
