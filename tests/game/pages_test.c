/* The arena's page pool, against a flag for each page. */
#include "support/test.h"

#include <string.h>

#include "render/pages.h"

enum { PAGE_LIMIT = 1500, STEPS = 6000 };

/* The lowest run of free pages, or `total` if there is none. */
static uint32_t model_find(const bool *used, uint32_t total, uint32_t count) {
    uint32_t length = 0;
    for (uint32_t page = 0; page < total; page++) {
        length = used[page] ? 0 : length + 1;
        if (length == count)
            return page + 1 - count;
    }
    return total;
}

static void takes_the_lowest_run_that_fits(void **state) {
    (void)state;
    uint64_t seed = 1;
    page_pool pool = {0};
    bool used[PAGE_LIMIT] = {0};
    gpu_range runs[PAGE_LIMIT];
    int32_t run_count = 0;
    uint32_t used_count = 0;
    for (int step = 0; step < STEPS; step++) {
        if (run_count && random_between(&seed, 0, 9) < 4) {
            gpu_range *run = &runs[random_between(&seed, 0, run_count - 1)];
            page_pool_give(&pool, *run);
            memset(used + run->first, false, run->count);
            used_count -= run->count;
            *run = runs[--run_count];
            continue;
        }
        uint32_t count = (uint32_t)random_between(&seed, 1, step % 4 ? 3 : 40);
        uint32_t expected = model_find(used, pool.total, count);
        assert_int_equal(page_pool_take(&pool, count, &runs[run_count]), expected < pool.total);
        if (expected < pool.total) {
            assert_int_equal(runs[run_count].first, expected);
            assert_int_equal(runs[run_count++].count, count);
            memset(used + expected, true, count);
            used_count += count;
        } else if (pool.total + count <= PAGE_LIMIT) {
            assert_ok(page_pool_grow(&pool, pool.total + count, &error));
        }
        assert_int_equal(pool.used, used_count);
        uint32_t end = pool.total;
        while (end > 0 && !used[end - 1])
            end--;
        assert_int_equal(page_pool_end(&pool), end);
        if (step % 16 == 0 && end + 1 < pool.total)
            page_pool_shrink(&pool, end + 1);
    }
    while (run_count)
        page_pool_give(&pool, runs[--run_count]);
    assert_true(page_pool_take(&pool, pool.total, runs));
    page_pool_free(&pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(takes_the_lowest_run_that_fits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
