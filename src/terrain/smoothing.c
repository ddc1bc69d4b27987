#include "terrain/smoothing.h"

#include "voxel/ground.h"

static bool find_placed(const terrain *land, karst_blocks *blocks, karst_block block,
                        placed_ground *placed, karst_error *error) {
    *placed = (placed_ground){block, block};
    bool has_water = block_info_of(blocks, land->sea.block)->def.fluid == KARST_FLUID_WATER;
    return !land->smooth || (blocks_twin(blocks, block, false, &placed->dry, error) &&
                             blocks_twin(blocks, block, has_water, &placed->awash, error));
}

/* What replaces ground, as ores do, is ground. */
static bool smooth_veins(stamp *shape, karst_blocks *blocks, karst_error *error) {
    for (size_t i = 0; i < shape->rows.count; i++) {
        stamp_row *row = &shape->rows.items[i];
        if (row->replaces == KARST_REPLACES_GROUND &&
            !blocks_twin(blocks, row->block, false, &row->block, error))
            return false;
    }
    return true;
}

bool smoothing_find_twins(terrain *land, karst_blocks *blocks, karst_error *error) {
    bool ok = find_placed(land, blocks, land->ground, &land->placed_ground, error) &&
              find_placed(land, blocks, land->bedrock.block, &land->placed_bedrock, error);
    for (size_t i = 0; ok && i < land->rule_count; i++)
        ok = find_placed(land, blocks, land->rules[i].block, &land->rules[i].placed, error);
    for (size_t i = 0; ok && land->smooth && i < land->extras.template_count * TURN_COUNT; i++)
        ok = smooth_veins(&land->extras.stamps[i / TURN_COUNT][i % TURN_COUNT], blocks, error);
    return ok;
}

/* The twins near the surface that have a cube on them. */
static void find_roots(const karst_blocks *blocks, const chunk *cells, const chunk *above,
                       chunk_mask *roots) {
    chunk_mask room, room_above;
    const chunk_mask *ground = chunk_ground(blocks, cells, &room);
    const chunk_mask *ground_above = chunk_ground(blocks, above, &room_above);
    for (int row = 0; row < CHUNK_AREA; row++) {
        int next = (row + CHUNK_SIZE) % CHUNK_AREA;
        uint32_t cubes = next > row ? cells->opaque->rows[next] & ~ground->rows[next]
                                    : above->opaque->rows[next] & ~ground_above->rows[next];
        roots->rows[row] = cells->layer->places[row] ? ground->rows[row] & cubes : 0;
    }
}

/* From the bottom up, so that a root takes none of its own. */
bool smoothing_add_roots(const terrain *land, column *stack) {
    for (int32_t level = 0; level < stack->count; level++) {
        const chunk **cells = &stack->chunks[level];
        if (!(*cells)->layer)
            continue;
        chunk_mask roots;
        find_roots(land->blocks, *cells, column_chunk(stack, level + 1), &roots);
        for (int32_t row = 0; row < CHUNK_AREA; row++) {
            EACH_ROW (x, roots.rows[row]) {
                karst_pos over = {(int32_t)x, level * CHUNK_SIZE + row / CHUNK_SIZE + 1,
                                  row % CHUNK_SIZE};
                karst_block block = column_get(stack, over);
                if (block != land->ice &&
                    !chunk_set(land->blocks, cells, (uint32_t)(row * CHUNK_SIZE + over.x), block))
                    return false;
            }
        }
    }
    return true;
}

static void meet_foot(const terrain *land, const column *stack, karst_pos pos, gap *gaps) {
    karst_pos under = karst_pos_beside(pos, KARST_FACE_DOWN);
    const chunk *floor = column_chunk(stack, under.y >> CHUNK_SHIFT);
    const block_info *info = block_info_of(land->blocks, chunk_get(floor, cell_index(under)));
    if (!info->smooth)
        return;
    int32_t depth = pos.y & CHUNK_MASK ? gap_in_block(info, gaps[cell_index(under)])
                                       : chunk_gap(land->blocks, floor, cell_index(under));
    gaps[cell_index(pos)] = (gap)min_i32(gaps[cell_index(pos)], ~depth);
}

void smoothing_meet_feet(const terrain *land, const column *stack, int32_t level, gap *gaps) {
    const chunk *cells = column_chunk(stack, level);
    for (uint32_t entry = 0; entry < cells->palette_count; entry++) {
        const block_info *info = block_info_of(land->blocks, cells->palette[entry]);
        if (info->opaque || info->def.passable || !info->def.model)
            continue;
        for (int32_t row = 0; row < CHUNK_AREA; row++)
            EACH_ROW (x, chunk_entry_row(cells, entry, (uint32_t)row))
                meet_foot(land, stack,
                          (karst_pos){(int32_t)x, level * CHUNK_SIZE + row / CHUNK_SIZE,
                                      row % CHUNK_SIZE},
                          gaps);
    }
}
