/* What makes a cave floor fit to start on. */
#include "sim/spawn.h"

enum { HEADROOM = 3, FLOOR_RADIUS = 2, DRY_RADIUS = 4, LEAST_VIEW = 16, LONGEST_VIEW = 48 };

/* Counts the empty cells in a line, which starts one step from `pos`. */
static int32_t clear_run(cell_reader *reader, karst_pos pos, karst_pos step, int32_t most) {
    int32_t run = 0;
    while (run < most && spawn_is_empty(reader, pos = pos_plus(pos, step)))
        run++;
    return run;
}

static bool is_floor(cell_reader *reader, karst_pos pos) {
    return spawn_is_ground(reader, pos) &&
           clear_run(reader, pos, (karst_pos){0, 1, 0}, HEADROOM) == HEADROOM;
}

static bool is_flat(cell_reader *reader, karst_pos spot) {
    for (int32_t dz = -FLOOR_RADIUS; dz <= FLOOR_RADIUS; dz++)
        for (int32_t dx = -FLOOR_RADIUS; dx <= FLOOR_RADIUS; dx++)
            if (!is_floor(reader, pos_plus(spot, (karst_pos){dx, 0, dz})) &&
                !is_floor(reader, pos_plus(spot, (karst_pos){dx, 1, dz})) &&
                !is_floor(reader, pos_plus(spot, (karst_pos){dx, -1, dz})))
                return false;
    return true;
}

static bool is_dry(cell_reader *reader, karst_pos spot) {
    for (int32_t dy = -1; dy <= HEADROOM; dy++)
        for (int32_t dz = -DRY_RADIUS; dz <= DRY_RADIUS; dz++)
            for (int32_t dx = -DRY_RADIUS; dx <= DRY_RADIUS; dx++)
                if (read_cell(reader, pos_plus(spot, (karst_pos){dx, dy, dz})).traits & TRAIT_FLUID)
                    return false;
    return true;
}

/* Turns to the longest view. A short one means a pocket, with perhaps no way out. */
static bool face_the_open(cell_reader *reader, spawn *spot) {
    static const karst_pos COMPASS[] = {{0, 0, -1}, {1, 0, -1}, {1, 0, 0},  {1, 0, 1},
                                        {0, 0, 1},  {-1, 0, 1}, {-1, 0, 0}, {-1, 0, -1}};
    int32_t longest = 0;
    for (int i = 0; i < 8; i++) {
        int32_t view = clear_run(reader, pos_plus(spot->ground, (karst_pos){0, 2, 0}), COMPASS[i],
                                 LONGEST_VIEW);
        if (view > longest)
            spot->yaw = 45 * i;
        longest = max_i32(longest, view);
    }
    return longest >= LEAST_VIEW;
}

/* From the bottom up, since the main floor lies under the ledges. */
spawn spawn_in_cave(cell_reader *reader, karst_pos surface) {
    spawn best = {surface, .worth = SPAWN_NONE};
    for (karst_pos pos = {surface.x, 0, surface.z}; pos.y < surface.y; pos.y++) {
        if (!is_floor(reader, pos))
            continue;
        spawn spot = {pos, .worth = SPAWN_GOOD};
        if (is_flat(reader, pos) && face_the_open(reader, &spot) && is_dry(reader, pos))
            return spot;
        if (best.worth == SPAWN_NONE)
            best = (spawn){pos, .worth = SPAWN_POOR};
    }
    return best;
}
