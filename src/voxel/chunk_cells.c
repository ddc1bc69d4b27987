/* Between bit planes and plain arrays of blocks, a row at a time. */
#include "voxel/chunk.h"

#include "common/geometry.h"
#include "common/vector.h"

#include <string.h>

enum { LANES = 8 };

/* Every CPU has vectors this wide, so these need no kernel. */
typedef karst_block block_lanes __attribute__((vector_size(LANES * sizeof(karst_block))));

static const block_lanes LANE_BITS = {1, 2, 4, 8, 16, 32, 64, 128};

static uint32_t cells_holding(const karst_block row[CHUNK_SIZE], karst_block block) {
    uint32_t found = 0;
    for (int half = 0; half < 2; half++) {
        block_lanes cells[2];
        memcpy(cells, row + half * 2 * LANES, sizeof cells);
        u64v bits = (u64v)(((block_lanes)(cells[0] == block) & LANE_BITS) |
                           ((block_lanes)(cells[1] == block) & LANE_BITS << LANES));
        /* The product's top lane is the sum of all four. */
        found |= (uint32_t)((bits[0] | bits[1]) * 0x0001000100010001U >> 48) << half * 2 * LANES;
    }
    return found;
}

const chunk *chunk_of_cells(const karst_blocks *blocks, const karst_block cells[CHUNK_VOLUME]) {
    chunk_builder *builder = chunk_builder_create(blocks->heap);
    if (!builder)
        return NULL;
    for (int row = 0; row < CHUNK_AREA; row++, cells += CHUNK_SIZE) {
        for (uint32_t left = UINT32_MAX; left;) {
            karst_block block = cells[__builtin_ctz(left)];
            uint32_t alike = cells_holding(cells, block);
            for (uint32_t bits = chunk_builder_entry(builder, block); bits; bits &= bits - 1)
                builder->planes[__builtin_ctz(bits)].rows[row] |= alike;
            left &= ~alike;
        }
    }
    const chunk *built = chunk_builder_finish(builder, blocks);
    karst_free(builder);
    return built;
}

/* Most rows are mostly one block, so all get the first, and the rest are then put right. */
static void read_row(const karst_blocks *blocks, const chunk *source, uint32_t row, int32_t first,
                     int32_t count, karst_block *cells) {
    uint32_t usual = chunk_entry_at(source, row * CHUNK_SIZE + (uint32_t)first);
    block_lanes fill = (block_lanes){0} + block_info_of(blocks, source->palette[usual])->plain;
    int32_t x = 0;
    for (; x + LANES <= count; x += LANES)
        memcpy(cells + x, &fill, sizeof fill);
    for (; x < count; x++)
        cells[x] = fill[0];
    uint32_t left = row_between(first, first + count - 1) & ~chunk_entry_row(source, usual, row);
    while (left) {
        uint32_t entry = chunk_entry_at(source, row * CHUNK_SIZE + (uint32_t)__builtin_ctz(left));
        uint32_t alike = left & chunk_entry_row(source, entry, row);
        karst_block block = block_info_of(blocks, source->palette[entry])->plain;
        for (left &= ~alike; alike; alike &= alike - 1)
            cells[__builtin_ctz(alike) - first] = block;
    }
}

void chunk_read(const karst_blocks *blocks, const chunk *source, karst_box part, karst_box whole,
                karst_block *cells) {
    karst_pos size = box_size(whole);
    for (karst_pos at = part.min; at.y <= part.max.y; at.y++) {
        karst_block *row = &cells[index_within(size, pos_minus(at, whole.min))];
        for (int32_t z = part.min.z; z <= part.max.z; z++, row += size.x)
            read_row(blocks, source, cell_index((karst_pos){0, at.y, z}) >> CHUNK_SHIFT,
                     at.x & CHUNK_MASK, box_size(part).x, row);
    }
}
