#include "render/pages.h"

#include <stdlib.h>
#include <string.h>

void page_pool_free(page_pool *pool) {
    free(pool->gaps.bytes);
}

bool page_pool_grow(page_pool *pool, uint32_t total, karst_error *error) {
    /* Room for every other page to be free, so that giving back cannot fail. */
    if (!scratch_reserve(&pool->gaps, (total / 2 + 1) * sizeof(gpu_range), error))
        return false;
    gpu_range added = {pool->total, total - pool->total};
    pool->total = total;
    pool->used += added.count;
    page_pool_give(pool, added);
    return true;
}

uint32_t page_pool_end(const page_pool *pool) {
    if (pool->gap_count == 0)
        return pool->total;
    gpu_range last = ((const gpu_range *)pool->gaps.bytes)[pool->gap_count - 1];
    return last.first + last.count == pool->total ? last.first : pool->total;
}

void page_pool_shrink(page_pool *pool, uint32_t total) {
    ((gpu_range *)pool->gaps.bytes)[pool->gap_count - 1].count -= pool->total - total;
    pool->total = total;
}

static void remove_gap(page_pool *pool, size_t at) {
    gpu_range *gaps = pool->gaps.bytes;
    memmove(gaps + at, gaps + at + 1, (--pool->gap_count - at) * sizeof *gaps);
}

bool page_pool_take(page_pool *pool, uint32_t count, gpu_range *run) {
    gpu_range *gaps = pool->gaps.bytes;
    for (size_t i = 0; i < pool->gap_count; i++) {
        if (gaps[i].count < count)
            continue;
        *run = (gpu_range){gaps[i].first, count};
        gaps[i] = (gpu_range){gaps[i].first + count, gaps[i].count - count};
        if (!gaps[i].count)
            remove_gap(pool, i);
        pool->used += count;
        return true;
    }
    return false;
}

void page_pool_give(page_pool *pool, gpu_range run) {
    gpu_range *gaps = pool->gaps.bytes;
    pool->used -= run.count;
    size_t next = 0;
    while (next < pool->gap_count && gaps[next].first < run.first)
        next++;
    if (next < pool->gap_count && gaps[next].first == run.first + run.count) {
        run.count += gaps[next].count;
        remove_gap(pool, next);
    }
    if (next > 0 && gaps[next - 1].first + gaps[next - 1].count == run.first) {
        gaps[next - 1].count += run.count;
        return;
    }
    memmove(gaps + next + 1, gaps + next, (pool->gap_count++ - next) * sizeof *gaps);
    gaps[next] = run;
}
