#include "formats/bytes.h"

#include "base/error.h"
#include "base/memory.h"
#include "karst/formats.h"
#include "karst/watch.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_ONLY = MAX_WBITS + 16, GZIP_OR_ZLIB = MAX_WBITS + 32, PIECE = 32768 };

void put_bytes(byte_writer *to, const void *bytes, size_t count) {
    to->too_large |= to->bytes.count + count > KARST_FILE_BYTE_LIMIT;
    if (to->too_large || to->out_of_memory || count == 0)
        return;
    to->out_of_memory = !LIST_RESERVE(to->heap, to->bytes, count);
    if (to->out_of_memory)
        return;
    memcpy(to->bytes.items + to->bytes.count, bytes, count);
    to->bytes.count += count;
}

void put_big_endian(byte_writer *to, uint64_t value, size_t size) {
    uint8_t bytes[sizeof value];
    for (size_t i = size; i-- > 0; value >>= 8)
        bytes[i] = (uint8_t)value;
    put_bytes(to, bytes, size);
}

void put_little_u32(byte_writer *to, uint32_t value) {
    put_big_endian(to, __builtin_bswap32(value), sizeof value);
}

bool writer_check(const byte_writer *to, karst_error *error) {
    if (to->too_large)
        return karst_fail(error, KARST_ERROR_INVALID,
                          "the file would hold more than %d MB; export the box in parts",
                          KARST_FILE_BYTE_LIMIT >> 20);
    return !to->out_of_memory || fail_memory(error);
}

bool fail_cut_short(karst_error *error) {
    return karst_fail(error, KARST_ERROR_CORRUPT, "it is cut short");
}

/* Parallel packers write several gzip members in a row. */
static bool has_another_member(const z_stream *stream) {
    return stream->avail_in >= 2 && big_endian(stream->next_in, 2) == 0x1f8b;
}

static void *take_for_zlib(void *heap, uInt count, uInt size) {
    return heap_resize(heap, NULL, count, size);
}

static void give_back(void *heap, void *memory) {
    (void)heap;
    karst_free(memory);
}

static z_stream stream_from(const karst_allocator *heap, const uint8_t *bytes) {
    return (z_stream){
        .next_in = bytes, .zalloc = take_for_zlib, .zfree = give_back, .opaque = (void *)heap};
}

/* Counts the bytes into `size`, and keeps them too if there is room for them at `plain`. */
static bool inflate_all(const karst_allocator *heap, byte_reader packed, size_t limit,
                        uint8_t *plain, size_t *size, karst_error *error) {
    z_stream stream = stream_from(heap, packed.at);
    stream.avail_in = (uInt)packed.left;
    uint8_t piece[PIECE];
    int status = inflateInit2(&stream, GZIP_OR_ZLIB);
    for (*size = 0; status == Z_OK && *size <= limit;) {
        uInt room = plain ? (uInt)(limit + 1 - *size) : PIECE;
        stream.next_out = plain ? plain + *size : piece;
        stream.avail_out = room;
        status = inflate(&stream, Z_NO_FLUSH);
        *size += room - stream.avail_out;
        if (status == Z_STREAM_END && has_another_member(&stream))
            status = inflateReset(&stream);
    }
    inflateEnd(&stream);
    if (*size > limit)
        return karst_fail(error, KARST_ERROR_INVALID,
                          "it is too large: it unpacks to more than %zu %s",
                          limit >> 20 ? limit >> 20 : limit, limit >> 20 ? "MB" : "bytes");
    if (status == Z_MEM_ERROR)
        return fail_memory(error);
    if (status == Z_BUF_ERROR)
        return fail_cut_short(error);
    return status == Z_STREAM_END || fail_damaged(error, "it does not unpack");
}

/* The first pass keeps nothing, so that a bomb takes no memory. */
bool unpack(const karst_allocator *heap, byte_reader packed, size_t limit, byte_list *plain,
            karst_error *error) {
    size_t size = 0;
    *plain = (byte_list){0};
    if (!inflate_all(heap, packed, limit, NULL, &size, error))
        return false;
    *plain = (byte_list){.items = heap_allocate(heap, size + 1), .capacity = size + 1};
    return plain->items ? inflate_all(heap, packed, size, plain->items, &plain->count, error)
                        : fail_memory(error);
}

bool pack_as_gzip(const byte_list *plain, byte_writer *packed, karst_world *watched,
                  karst_error *error) {
    z_stream stream = stream_from(packed->heap, plain->items);
    uint8_t piece[PIECE];
    int status = deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_ONLY, MAX_MEM_LEVEL,
                              Z_DEFAULT_STRATEGY);
    bool going = true;
    while (going && status == Z_OK) {
        size_t left = plain->count - stream.total_in;
        stream.avail_in = (uInt)(left < PIECE ? left : PIECE);
        stream.next_out = piece;
        stream.avail_out = PIECE;
        status = deflate(&stream, left <= PIECE ? Z_FINISH : Z_NO_FLUSH);
        put_bytes(packed, piece, PIECE - stream.avail_out);
        going = karst_world_progress(watched, 1 - (double)left / (double)plain->count, error);
    }
    deflateEnd(&stream);
    return going && (status == Z_STREAM_END || fail_memory(error)) && writer_check(packed, error);
}
