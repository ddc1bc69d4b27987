/* A set of the chunks in one column, by their y. */
#pragma once

#include "base/space.h"

enum { LEVEL_WORDS = COLUMN_CHUNKS / 64 };

typedef struct levels {
    uint64_t words[LEVEL_WORDS];
} levels;

static inline bool levels_has(const levels *set, int32_t y) {
    return set->words[y / 64] >> (y % 64) & 1;
}

static inline void levels_add(levels *set, int32_t y) {
    set->words[y / 64] |= UINT64_C(1) << (y % 64);
}

static inline void levels_remove(levels *set, int32_t y) {
    set->words[y / 64] &= ~(UINT64_C(1) << (y % 64));
}

/* The first member from `y` up, or COLUMN_CHUNKS. */
static inline int32_t levels_from(const levels *set, int32_t y) {
    for (; y < COLUMN_CHUNKS; y = (y | 63) + 1) {
        uint64_t rest = set->words[y / 64] >> (y % 64);
        if (rest)
            return y + __builtin_ctzll(rest);
    }
    return COLUMN_CHUNKS;
}

#define FOR_LEVELS(y, set)                                                                         \
    for (int32_t y = levels_from(set, 0); (y) < COLUMN_CHUNKS; (y) = levels_from(set, (y) + 1))
