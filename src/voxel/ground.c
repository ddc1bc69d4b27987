#include "voxel/ground.h"

#include <string.h>

const chunk_mask *chunk_ground(const karst_blocks *blocks, const chunk *cells, chunk_mask *room) {
    bool any = false;
    for (uint32_t entry = 0; entry < cells->palette_count; entry++)
        any |= block_info_of(blocks, cells->palette[entry])->smooth;
    const chunk_mask *ground = any ? cells->opaque : &MASK_NONE;
    for (uint32_t entry = 0; any && entry < cells->palette_count; entry++) {
        const block_info *info = block_info_of(blocks, cells->palette[entry]);
        if (info->smooth || !info->opaque)
            continue;
        chunk_mask cubes;
        chunk_entry_mask(cells, entry, &cubes);
        for (int row = 0; row < CHUNK_AREA; row++)
            room->rows[row] = ground->rows[row] & ~cubes.rows[row];
        ground = room;
    }
    return ground;
}

#define EACH_BYTE UINT64_C(0x0101010101010101)
_Static_assert(GAP_STEPS == 1 << 5, "chunk_row_gaps() tests the bits of a whole block");

/* Byte i is all ones if bit i is set. */
static uint64_t spread_bits(uint32_t bits) {
    uint64_t own = (bits & 255) * EACH_BYTE & 0x8040201008040201;
    return ((own + 127 * EACH_BYTE) >> 7 & EACH_BYTE) * 255;
}

/* gap_in_block(), eight cells at a time. */
void chunk_row_gaps(const chunk *cells, const chunk_mask *ground, uint32_t row,
                    gap gaps[CHUNK_SIZE]) {
    uint32_t twins = ground->rows[row], cubes = cells->opaque->rows[row] & ~twins;
    const gap *stored = layer_row(cells->layer, row);
    for (int x = 0; x < CHUNK_SIZE; x += 8) {
        uint64_t eight;
        memcpy(&eight, stored + x, sizeof eight);
        uint64_t inside = (eight >> 7 & EACH_BYTE) * 255;
        uint64_t clear = ((eight >> 5 | eight >> 6) & EACH_BYTE) * 255;
        uint64_t drawn = cubes ? (inside | ~clear) & spread_bits(cubes >> x) : 0;
        eight = ((eight ^ inside ^ spread_bits(twins >> x)) & ~drawn) | (inside & drawn);
        memcpy(gaps + x, &eight, sizeof eight);
    }
}

bool sector_may_have_surface(const neighbourhood *around) {
    uint32_t inside = 0, outside = 0;
    for (int i = 0; i < 8 && !(inside && outside); i++) {
        int dx = i & 1, dy = i >> 2, dz = i >> 1 & 1;
        const chunk *cells = neighbour_chunk(around, dx, dy, dz);
        chunk_mask room;
        const chunk_mask *ground = chunk_ground(around->blocks, cells, &room);
        const chunk_mask *maybe_inside = cells->layer ? cells->opaque : ground;
        if (maybe_inside == &MASK_NONE) {
            outside = 1;
            continue;
        }
        uint32_t reached = dx ? 1 : UINT32_MAX;
        for (int y = 0; y < (dy ? 1 : CHUNK_SIZE); y++) {
            for (int z = 0; z < (dz ? 1 : CHUNK_SIZE); z++) {
                inside |= maybe_inside->rows[y * CHUNK_SIZE + z] & reached;
                outside |= ~ground->rows[y * CHUNK_SIZE + z] & reached;
            }
        }
    }
    return inside && outside;
}

/* The cells that a sector takes from the chunk before, its own and the one after. */
static const struct {
    int first, count, place;
} PARTS[3] = {{CHUNK_SIZE - SECTOR_BORDER, SECTOR_BORDER, 0},
              {0, CHUNK_SIZE, SECTOR_BORDER},
              {0, SECTOR_BORDER + 1, SECTOR_BORDER + CHUNK_SIZE}};

static void gather_row(const chunk *cells, const chunk_mask *ground, uint32_t row, int part,
                       float *densities) {
    gap gaps[CHUNK_SIZE];
    chunk_row_gaps(cells, ground, row, gaps);
    if (part == 1) /* a constant count makes vectors of it */
        for (int x = 0; x < CHUNK_SIZE; x++)
            densities[x] = gap_density(gaps[x]);
    else
        for (int x = 0; x < PARTS[part].count; x++)
            densities[x] = gap_density(gaps[PARTS[part].first + x]);
}

void sector_gather(const neighbourhood *around, sector_densities *densities) {
    for (int i = 0; i < 27; i++) {
        int px = i % 3, pz = i / 3 % 3, py = i / 9;
        const chunk *cells = neighbour_chunk(around, px - 1, py - 1, pz - 1);
        chunk_mask room;
        const chunk_mask *ground = chunk_ground(around->blocks, cells, &room);
        for (int y = 0; y < PARTS[py].count; y++)
            for (int z = 0; z < PARTS[pz].count; z++)
                gather_row(
                    cells, ground,
                    (uint32_t)((PARTS[py].first + y) * CHUNK_SIZE + PARTS[pz].first + z), px,
                    &densities->at[PARTS[py].place + y][PARTS[pz].place + z][PARTS[px].place]);
    }
    if (around->y == 0)
        memcpy(densities->at[0], densities->at[1], sizeof densities->at[0]);
}

static const block_info *info_at(const neighbourhood *around, karst_pos cell) {
    const chunk *cells = neighbour_chunk(around, cell.x >> CHUNK_SHIFT, cell.y >> CHUNK_SHIFT,
                                         cell.z >> CHUNK_SHIFT);
    return block_info_of(around->blocks, chunk_get(cells, cell_index(cell)));
}

karst_block sector_material(const neighbourhood *around, karst_pos sample) {
    static const karst_pos STEPS[] = {{0, 0, 0}, {-1, 0, 0},  {1, 0, 0},  {0, 0, -1},
                                      {0, 0, 1}, {-1, 0, -1}, {1, 0, -1}, {-1, 0, 1},
                                      {1, 0, 1}, {0, -1, 0},  {0, 1, 0}};
    for (size_t i = 0; i < LENGTH(STEPS); i++) {
        const block_info *info =
            info_at(around, (karst_pos){sample.x + STEPS[i].x, sample.y + STEPS[i].y,
                                        sample.z + STEPS[i].z});
        if (info->smooth)
            return info->plain;
    }
    return info_at(around, sample)->plain;
}
