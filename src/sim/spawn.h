/* Where new players start. */
#pragma once

#include "sim/cells.h"

typedef enum spawn_worth { SPAWN_NONE, SPAWN_POOR, SPAWN_GOOD } spawn_worth;

typedef struct spawn {
    karst_pos ground; /* the cell to stand on */
    double yaw;
    spawn_worth worth;
} spawn;

/* Waits for the world. */
bool find_spawn(karst_world *world, spawn *found, karst_error *error);

/* The best floor under the highest block of a place. */
spawn spawn_in_cave(cell_reader *reader, karst_pos surface);

static inline bool spawn_is_ground(cell_reader *reader, karst_pos pos) {
    return block_info_of(reader->blocks, read_cell(reader, pos).block)->opaque;
}

/* Air, or a plant. */
static inline bool spawn_is_empty(cell_reader *reader, karst_pos pos) {
    return !(read_cell(reader, pos).traits & (TRAIT_SOLID | TRAIT_FLUID));
}
