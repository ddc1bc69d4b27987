/* The stored form of an image's samples, as docs/recipes.md describes it. */
#include "terrain/image.h"

#include "base/compression.h"
#include "base/error.h"
#include "base/memory.h"

/* What is left after prediction has few repeats for a higher level to find. */
enum { ZSTD_LEVEL = 1 };

/* On the plane through the samples to the west, north and north-west. */
static uint16_t predict(const uint16_t *sample, uint32_t x, uint32_t z, ptrdiff_t width) {
    int west = x ? sample[-1] : 0, north = z ? sample[-width] : 0;
    return (uint16_t)(west + north - (x && z ? sample[-width - 1] : 0));
}

uint8_t *image_pack(const karst_allocator *heap, const karst_image *source, size_t *size) {
    size_t count = (size_t)source->width * source->height, room = ZSTD_compressBound(2 * count);
    ZSTD_CCtx *packer = zstd_packer_create(heap);
    uint8_t *plain = heap_allocate(heap, 2 * count),
            *packed = plain && packer ? heap_allocate(heap, room) : NULL;
    size_t i = 0;
    for (uint32_t z = 0; packed && z < source->height; z++)
        for (uint32_t x = 0; x < source->width; x++, i++) {
            const uint16_t *sample = &source->samples[i];
            uint16_t miss = (uint16_t)(*sample - predict(sample, x, z, source->width) + 128);
            plain[i] = (uint8_t)miss;
            plain[count + i] = (uint8_t)(miss >> 8);
        }
    *size = packed ? ZSTD_compressCCtx(packer, packed, room, plain, 2 * count, ZSTD_LEVEL) : 0;
    ZSTD_freeCCtx(packer);
    karst_free(plain);
    if (!ZSTD_isError(*size))
        return packed;
    karst_free(packed);
    return NULL;
}

static void restore(const karst_image *shape, const uint8_t *plain, uint16_t *samples) {
    size_t count = (size_t)shape->width * shape->height, i = 0;
    for (uint32_t z = 0; z < shape->height; z++)
        for (uint32_t x = 0; x < shape->width; x++, i++)
            samples[i] = (uint16_t)(predict(&samples[i], x, z, shape->width) + plain[i] +
                                    (plain[count + i] << 8) - 128);
}

uint16_t *image_unpack(const karst_allocator *heap, const karst_image *shape, const uint8_t *bytes,
                       size_t size, karst_error *error) {
    size_t plain_size = (size_t)shape->width * shape->height * 2;
    uint8_t *plain = heap_allocate(heap, plain_size);
    uint16_t *samples = heap_allocate(heap, plain_size);
    ZSTD_DCtx *unpacker = zstd_unpacker_create(heap);
    bool ok = (plain && samples && unpacker) || fail_memory(error);
    if (ok && ZSTD_decompressDCtx(unpacker, plain, plain_size, bytes, size) != plain_size)
        ok = karst_fail(error, KARST_ERROR_CORRUPT, "the terrain recipe's image is damaged");
    if (ok)
        restore(shape, plain, samples);
    ZSTD_freeDCtx(unpacker);
    karst_free(plain);
    if (ok)
        return samples;
    karst_free(samples);
    return NULL;
}
