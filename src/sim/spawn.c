/* Where new players start: the first dry, open ground in widening rings around 0,0. */
#include "sim/player.h"

enum { SEARCH_RADIUS = 16384, LOOKOUT_RADIUS = 16, DRY_RADIUS = 2 };

/* The highest cell that is not air, or the world's floor. */
static karst_pos surface_at(cell_reader *reader, int32_t x, int32_t z) {
    karst_pos pos = {x, -1, z};
    const column *stack = read_column(reader, column_at(pos));
    if (stack)
        pos.y += stack->count * CHUNK_SIZE;
    while (read_cell(reader, pos).traits & TRAIT_AIR)
        pos.y--;
    return pos;
}

static bool is_ground(cell_reader *reader, karst_pos pos) {
    return block_info_of(reader->blocks, read_cell(reader, pos).block)->opaque;
}

/* The land nearby must be dry and about level, and further off rise at no more than 1 in 2. That
 * rules out pits, cave mouths, the foot of a cliff and its brink. */
static bool is_open_towards(cell_reader *reader, karst_pos spot, int dx, int dz) {
    for (int32_t distance = 1; distance <= LOOKOUT_RADIUS; distance *= 2) {
        karst_pos land = surface_at(reader, spot.x + dx * distance, spot.z + dz * distance);
        int32_t rise = land.y - spot.y;
        if (rise > (distance + 1) / 2 ||
            (distance <= DRY_RADIUS && (rise < -distance || !is_ground(reader, land))))
            return false;
    }
    return true;
}

static bool is_open(cell_reader *reader, karst_pos spot) {
    for (int dz = -1; dz <= 1; dz++)
        for (int dx = -1; dx <= 1; dx++)
            if ((dx || dz) && !is_open_towards(reader, spot, dx, dz))
                return false;
    return true;
}

/* Tries 16 points on a square. Any ground is better than none, so the first is kept meanwhile. */
static bool search_ring(cell_reader *reader, int32_t half_radius, karst_pos *best) {
    for (int row = -2; row <= 2; row++) {
        for (int place = -2; place <= 2; place += row == -2 || row == 2 ? 1 : 4) {
            karst_pos spot = surface_at(reader, place * half_radius, row * half_radius);
            if (!is_ground(reader, spot))
                continue;
            bool open = is_open(reader, spot);
            if (open || !is_ground(reader, *best))
                *best = spot;
            if (open)
                return true;
        }
    }
    return false;
}

bool find_spawn(karst_world *world, fixed3 *feet, karst_error *error) {
    cell_reader reader = reader_start(world, true, error);
    karst_pos best = surface_at(&reader, 0, 0);
    for (int32_t half_radius = 0; half_radius <= SEARCH_RADIUS / 2;
         half_radius += 1 + half_radius / 3)
        if (search_ring(&reader, half_radius, &best))
            break;
    *feet = (fixed3){{fixed_from(best.x + 0.5), fixed_from(best.y + 1), fixed_from(best.z + 0.5)}};
    return !reader_failed(&reader);
}
