/* Reliefs of a world's tiles, for the tests of edits seen from afar. */
#pragma once

#include "hills.h"
#include "store_fixture.h"
#include "world/marks.h"

karst_tile_pos tile_over(karst_pos pos, int32_t level);
/* Saves first. To free(). */
relief *find_relief(karst_world *world, karst_tile_pos pos);
/* As if there were no edits. To free(). */
relief *generate_relief(karst_world *world, karst_tile_pos pos);
const pillar *pillar_over(const relief *shape, karst_pos pos);

uint64_t hash_pillar(const pillar *cell);
/* Of all that is drawn, which leaves out the ceiling. */
uint64_t hash_relief(const relief *shape);
/* Of the tiles over a place at all levels, ceilings too. */
uint64_t hash_branch(karst_world *world, karst_pos pos);
