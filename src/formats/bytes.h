/* Reading and writing the numbers and the packing that files are made of. */
#pragma once

#include "base/big_endian.h"
#include "base/file.h"
#include "karst/world.h"

/* Reading past its end gives zeros, and marks it. */
typedef struct byte_reader {
    const uint8_t *at;
    size_t left;
    bool overrun;
} byte_reader;

/* NULL if there are not that many. */
static inline const uint8_t *take_bytes(byte_reader *from, uint64_t count) {
    const uint8_t *start = from->at;
    from->overrun |= count > from->left;
    if (from->overrun)
        return NULL;
    from->at += count;
    from->left -= count;
    return start;
}

static inline uint64_t take_big_endian(byte_reader *from, size_t size) {
    const uint8_t *bytes = take_bytes(from, size);
    return bytes ? big_endian(bytes, size) : 0;
}

static inline uint32_t take_little_u32(byte_reader *from) {
    return __builtin_bswap32((uint32_t)take_big_endian(from, 4));
}

/* Ignores all that follows a failure, so that one check at the end will do. */
typedef struct byte_writer {
    byte_list bytes;
    bool too_large, out_of_memory;
    const karst_allocator *heap;
} byte_writer;

void put_bytes(byte_writer *to, const void *bytes, size_t count);
void put_big_endian(byte_writer *to, uint64_t value, size_t size);
void put_little_u32(byte_writer *to, uint32_t value);
bool writer_check(const byte_writer *to, karst_error *error);

bool fail_cut_short(karst_error *error);
/* "it is damaged: " and the cause. */
#define fail_damaged(error, ...)                                                                   \
    karst_fail(error, KARST_ERROR_CORRUPT, "it is damaged: " __VA_ARGS__)

/* Takes gzip or zlib data. Free the list either way. */
bool unpack(const karst_allocator *heap, byte_reader packed, size_t limit, byte_list *plain,
            karst_error *error);
/* The world's watcher follows the work. */
bool pack_as_gzip(const byte_list *plain, byte_writer *packed, karst_world *watched,
                  karst_error *error);
