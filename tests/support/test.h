/* What every test needs: cmocka, seeded random numbers and a small set of blocks. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/memory.h"
#include "common/hash.h"
#include "karst/blocks.h"

/* Runs a call that was given `&error`, and shows the message if it fails. */
#define assert_ok(call)                                                                            \
    do {                                                                                           \
        karst_error error = {0};                                                                   \
        if (!(call))                                                                               \
            test_failed(#call, &error, __FILE__, __LINE__);                                        \
    } while (0)

_Noreturn void test_failed(const char *call, const karst_error *error, const char *file, int line);

/* From low to high, both included. */
static inline int32_t random_between(uint64_t *state, int32_t low, int32_t high) {
    return (int32_t)(low + (int64_t)(random_next(state) % (uint64_t)((int64_t)high - low + 1)));
}

static inline double random_real(uint64_t *seed, double low, double high) {
    return low + (high - low) * random_between(seed, 0, 1000000) / 1e6;
}

/* For qsort(). */
int compare_u64(const void *a, const void *b);
/* A watcher that allows so many calls, and then cancels. */
bool count_down(void *calls_left, double done);

/* The numbers that test_block_defs() get. Each block's material is its own number. */
enum {
    STONE = 1,
    DIRT,
    GRASS_BLOCK,
    BEDROCK,
    COBBLESTONE,
    OBSIDIAN,
    GLOWSTONE, /* 15, 13, 9 */
    BLUE_LAMP, /* 3, 6, 15 */
    OAK_LEAVES,
    GLASS,
    RED_STAINED_GLASS,
    TORCH,
    WALL_TORCH,                                    /* facing north, south, west, east */
    WATER = WALL_TORCH + 4,                        /* plus its level; one material for all */
    LAVA = WATER + KARST_FLUID_FALLING + 1,        /* likewise */
    TEST_BLOCK_COUNT = LAVA + KARST_FLUID_FALLING, /* not counting air */
};

/* TEST_BLOCK_COUNT of them. */
const karst_block_def *test_block_defs(void);
karst_blocks *test_blocks_create(void);
/* The same, as the state of a cmocka group. */
int test_blocks_begin(void **blocks);
int test_blocks_end(void **blocks);

karst_block block_named(const karst_blocks *blocks, const char *name);
