#include "world/marks.h"

bool world_find_relief(karst_world *world, workspace *space, karst_tile_pos pos,
                       karst_error *error) {
    (void)world;
    (void)error;
    generator_run_far(space->generating, pos, &space->shape);
    return true;
}
