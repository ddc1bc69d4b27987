#pragma once

#include <stddef.h>
#include <stdint.h>

/* A number of up to 8 bytes, highest first. */
static inline uint64_t big_endian(const void *from, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | ((const uint8_t *)from)[i];
    return number;
}
