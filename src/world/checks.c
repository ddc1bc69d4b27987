#include "world/checks.h"

#include "base/space.h"
#include "common/geometry.h"
#include "voxel/blocks.h"

const karst_box WHOLE_WORLD = {{-KARST_WORLD_RADIUS, 0, -KARST_WORLD_RADIUS},
                               {KARST_WORLD_RADIUS, KARST_WORLD_HEIGHT - 1, KARST_WORLD_RADIUS}};

bool check_pos(karst_pos pos, karst_error *error) {
    return karst_pos_in_world(pos) ||
           karst_fail(error, KARST_ERROR_INVALID,
                      "%d %d %d is outside the world: y runs from 0 to %d, and x and z to ±%d",
                      pos.x, pos.y, pos.z, KARST_WORLD_HEIGHT - 1, KARST_WORLD_RADIUS);
}

bool check_box(karst_box box, karst_error *error) {
    if (!check_pos(box.min, error) || !check_pos(box.max, error))
        return false;
    if (box_is_empty(box))
        return karst_fail(error, KARST_ERROR_INVALID, "a box's min must not be above its max");
    karst_chunk_pos low = karst_chunk_at(box.min), high = karst_chunk_at(box.max);
    int64_t columns = (int64_t)(high.x - low.x + 1) * (high.z - low.z + 1);
    if (columns > KARST_BOX_COLUMN_LIMIT || columns * (high.y - low.y + 1) > KARST_BOX_CHUNK_LIMIT)
        return karst_fail(error, KARST_ERROR_INVALID,
                          "the box is too big: keep it within " BOX_LIMIT_TEXT
                          " (%d chunks, in %d columns)",
                          KARST_BOX_CHUNK_LIMIT, KARST_BOX_COLUMN_LIMIT);
    return true;
}

bool check_chunk(karst_chunk_pos pos, karst_error *error) {
    const int32_t edge = KARST_WORLD_RADIUS / CHUNK_SIZE;
    if (pos.x < -edge || pos.x > edge || pos.z < -edge || pos.z > edge || pos.y < 0 ||
        pos.y >= COLUMN_CHUNKS)
        return karst_fail(error, KARST_ERROR_INVALID, "chunk %d %d %d is outside the world", pos.x,
                          pos.y, pos.z);
    return true;
}

bool check_block(const karst_blocks *blocks, karst_block block, karst_error *error) {
    return block < karst_blocks_count(blocks) || blocks_contain(blocks, block) ||
           karst_fail(error, KARST_ERROR_INVALID, "there is no block number %u", block);
}
