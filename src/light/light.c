#include "base/memory.h"
#include "light/work.h"

lighter *lighter_create(const karst_allocator *heap, karst_simd simd) {
    lighter *work = heap_aligned(heap, sizeof *work);
    if (!work)
        return NULL;
    memset(work, 0, sizeof *work);
    work->find_sky = KERNEL_SELECT(light_sky, simd);
    work->find_lamps = KERNEL_SELECT(light_lamps, simd);
    return work;
}

void lighter_destroy(lighter *work) {
    karst_free(work);
}

void lighter_run(lighter *work, const neighbourhood *around, karst_light_field *field) {
    for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++) {
        field->channels[channel].even = true;
        field->channels[channel].level = 0;
    }
    work->through.layers = 0;
    work->find_sky(work, around, field);
    work->find_lamps(work, around, field);
}

light_reads lighter_reads(const lighter *work) {
    return work->reads;
}

static uint8_t level_at(const karst_light_channel *channel, int x, int y, int z) {
    if (channel->even)
        return channel->level;
    uint64_t level = 0;
    for (int bit = 0; bit < KARST_LIGHT_BITS; bit++)
        level |= (channel->planes[bit][y + 1][z + 1] >> (x + 1) & 1) << bit;
    return (uint8_t)level;
}

karst_light karst_light_field_at(const karst_light_field *field, int x, int y, int z) {
    x = clamp_i32(x, -1, CHUNK_SIZE);
    y = clamp_i32(y, -1, CHUNK_SIZE);
    z = clamp_i32(z, -1, CHUNK_SIZE);
    karst_light light;
    for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++)
        light.levels[channel] = level_at(&field->channels[channel], x, y, z);
    return light;
}
