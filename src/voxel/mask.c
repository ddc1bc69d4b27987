/* Sets of the cells of a chunk. */
#include "voxel/chunk.h"

#define FOUR_OF(value) value, value, value, value

const chunk_mask MASK_NONE = {{0}};
const chunk_mask MASK_ALL = {{FOUR_OF(FOUR_OF(FOUR_OF(FOUR_OF(FOUR_OF(UINT32_MAX)))))}};

bool mask_is_empty(const chunk_mask *mask) {
    for (int layer = 0; layer < CHUNK_AREA; layer += 4 * CHUNK_SIZE) {
        uint32_t any = 0;
        for (int row = 0; row < 4 * CHUNK_SIZE; row++)
            any |= mask->rows[layer + row];
        if (any)
            return false;
    }
    return true;
}

uint32_t mask_count(const chunk_mask *mask) {
    /* Summed in place, which vectorises; the baseline x86-64 has no instruction to count bits. */
    uint32_t count = 0;
    for (int row = 0; row < CHUNK_AREA; row++) {
        uint32_t bits = mask->rows[row];
        bits -= bits >> 1 & 0x55555555U;
        bits = (bits & 0x33333333U) + (bits >> 2 & 0x33333333U);
        bits = (bits + (bits >> 4)) & 0x0f0f0f0fU;
        bits += bits >> 8;
        count += (bits + (bits >> 16)) & 0xffU;
    }
    return count;
}

void mask_of_box(chunk_mask *mask, karst_box box) {
    uint32_t row = row_between(box.min.x, box.max.x);
    *mask = MASK_NONE;
    for (int y = box.min.y & CHUNK_MASK; y <= (box.max.y & CHUNK_MASK); y++)
        for (int z = box.min.z & CHUNK_MASK; z <= (box.max.z & CHUNK_MASK); z++)
            mask->rows[y * CHUNK_SIZE + z] = row;
}

karst_box mask_bounds(const chunk_mask *mask, karst_chunk_pos pos) {
    uint32_t along_x = 0, along_y = 0, along_z = 0;
    uint32_t by_z[CHUNK_SIZE] = {0};
    for (int y = 0; y < CHUNK_SIZE; y++) {
        uint32_t layer = 0;
        for (int z = 0; z < CHUNK_SIZE; z++) {
            layer |= mask->rows[y * CHUNK_SIZE + z];
            by_z[z] |= mask->rows[y * CHUNK_SIZE + z];
        }
        along_x |= layer;
        along_y |= (uint32_t)(layer != 0) << y;
    }
    for (int z = 0; z < CHUNK_SIZE; z++)
        along_z |= (uint32_t)(by_z[z] != 0) << z;
    karst_box whole = chunk_box(pos);
    return (karst_box){{whole.min.x + __builtin_ctz(along_x), whole.min.y + __builtin_ctz(along_y),
                        whole.min.z + __builtin_ctz(along_z)},
                       {whole.max.x - __builtin_clz(along_x), whole.max.y - __builtin_clz(along_y),
                        whole.max.z - __builtin_clz(along_z)}};
}
