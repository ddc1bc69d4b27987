/* Hands out runs of consecutive pages, lowest first. */
#pragma once

#include "gpu/gpu.h"
#include "render/memory.h"

/* All zero is a pool with no pages. */
typedef struct page_pool {
    scratch gaps; /* gpu_range: the free runs in order, none touching the next */
    size_t gap_count;
    uint32_t total, used;
} page_pool;

void page_pool_free(page_pool *pool);
/* Adds free pages at the end, up to a larger total. */
bool page_pool_grow(page_pool *pool, uint32_t total, karst_error *error);
/* The pages from here on are all free. */
uint32_t page_pool_end(const page_pool *pool);
/* Drops free pages from the end, down to a total that is past page_pool_end(). */
void page_pool_shrink(page_pool *pool, uint32_t total);
/* False if no free run is long enough. `count` is not 0. */
bool page_pool_take(page_pool *pool, uint32_t count, gpu_range *run);
void page_pool_give(page_pool *pool, gpu_range run);
