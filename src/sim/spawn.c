/* The first dry, open ground in widening rings around 0,0. */
#include "sim/spawn.h"

enum { SEARCH_RADIUS = 16384, LOOKOUT_RADIUS = 16, DRY_RADIUS = 2, ROOF_THICKNESS = 4 };

/* The highest cell that is not empty, or the world's floor. */
static karst_pos surface_at(cell_reader *reader, int32_t x, int32_t z) {
    karst_pos pos = {x, -1, z};
    const column *stack = read_column(reader, column_at(pos));
    if (stack)
        pos.y += stack->count * CHUNK_SIZE;
    while (spawn_is_empty(reader, pos))
        pos.y--;
    return pos;
}

/* The land nearby must be dry and about level, and further off rise at no more than 1 in 2. That
 * rules out pits, cave mouths, the foot of a cliff and its brink. */
static bool is_open_towards(cell_reader *reader, karst_pos spot, int dx, int dz) {
    for (int32_t distance = 1; distance <= LOOKOUT_RADIUS; distance *= 2) {
        karst_pos land = surface_at(reader, spot.x + dx * distance, spot.z + dz * distance);
        int32_t rise = land.y - spot.y;
        if (rise > (distance + 1) / 2 ||
            (distance <= DRY_RADIUS && (rise < -distance || !spawn_is_ground(reader, land))))
            return false;
    }
    return true;
}

static bool is_roof(cell_reader *reader, karst_pos spot) {
    for (int32_t depth = 1; depth <= ROOF_THICKNESS; depth++)
        if (spawn_is_empty(reader, (karst_pos){spot.x, spot.y - depth, spot.z}))
            return true;
    return false;
}

static bool is_open(cell_reader *reader, karst_pos spot) {
    for (int dz = -1; dz <= 1; dz++)
        for (int dx = -1; dx <= 1; dx++)
            if ((dx || dz) && !is_open_towards(reader, spot, dx, dz))
                return false;
    return true;
}

static spawn spawn_under_sky(cell_reader *reader, karst_pos surface) {
    spawn spot = {surface, .worth = SPAWN_NONE};
    if (spawn_is_ground(reader, surface))
        spot.worth =
            !is_roof(reader, surface) && is_open(reader, surface) ? SPAWN_GOOD : SPAWN_POOR;
    return spot;
}

/* Tries 16 points on a square. Any ground is better than none, so the first is kept meanwhile. */
static void search_ring(cell_reader *reader, int32_t half_radius, spawn *best) {
    bool roofed = karst_world_air(reader->world).roofed;
    for (int row = -2; row <= 2; row++) {
        for (int place = -2; place <= 2 && best->worth != SPAWN_GOOD;
             place += row == -2 || row == 2 ? 1 : 4) {
            karst_pos surface = surface_at(reader, place * half_radius, row * half_radius);
            spawn spot = roofed ? spawn_in_cave(reader, surface) : spawn_under_sky(reader, surface);
            if (spot.worth > best->worth)
                *best = spot;
        }
    }
}

bool find_spawn(karst_world *world, spawn *found, karst_error *error) {
    cell_reader reader = reader_start(world, true, error);
    *found = (spawn){surface_at(&reader, 0, 0), .worth = SPAWN_NONE};
    for (int32_t half_radius = 0; half_radius <= SEARCH_RADIUS / 2 && found->worth != SPAWN_GOOD;
         half_radius += 1 + half_radius / 3)
        search_ring(&reader, half_radius, found);
    return !reader_failed(&reader);
}
