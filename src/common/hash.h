/* Hashes and random numbers. Terrain depends on their very bits. */
#pragma once

#include <stdint.h>

/* A one-to-one scramble in which every input bit reaches every output bit. */
static inline uint64_t hash_mix(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}

static inline uint64_t hash_text(const char *text) {
    uint64_t hash = 0x9e3779b97f4a7c15U;
    for (; *text; text++)
        hash = hash_mix(hash + (uint8_t)*text);
    return hash;
}

/* SplitMix64. */
static inline uint64_t random_next(uint64_t *state) {
    return hash_mix(*state += 0x9e3779b97f4a7c15U);
}
