#include "voxel/lift.h"

#include "voxel/ground.h"

#include <math.h>

enum { STALK_LIMIT = 8 };

static const block_info *info_under(const cell_source *source, karst_pos pos) {
    pos.y--;
    return block_info_of(source->blocks,
                         chunk_get(source->find(source->context, pos), cell_index(pos)));
}

static float density_at(const cell_source *source, karst_pos pos) {
    return gap_density(
        chunk_gap(source->blocks, source->find(source->context, pos), cell_index(pos)));
}

static float density_beside(const cell_source *source, karst_pos pos, karst_face side) {
    return density_at(source, karst_pos_beside(pos, side));
}

int ground_lift(const cell_source *source, karst_pos pos, const block_info *info) {
    const karst_block_def *def = &info->def;
    if (!def->passable || def->pass == KARST_PASS_BLENDED || !def->needs_support ||
        def->support != KARST_FACE_DOWN)
        return 0;
    const block_info *below = info_under(source, pos);
    for (int i = 0; i < STALK_LIMIT && below->kind == info->kind; i++) {
        pos.y--;
        below = info_under(source, pos);
    }
    if (!below->smooth)
        return 0;
    float own = density_at(source, pos);
    float rise = own - density_beside(source, pos, KARST_FACE_DOWN);
    float east =
        density_beside(source, pos, KARST_FACE_EAST) - density_beside(source, pos, KARST_FACE_WEST);
    float south = density_beside(source, pos, KARST_FACE_SOUTH) -
                  density_beside(source, pos, KARST_FACE_NORTH);
    /* On a slope it sinks further, so that its downhill side does not float. */
    float slope = fminf(sqrtf(east * east + south * south) / (2 * rise), 1);
    return max_i32((int)floorf(LIFT_STEPS * (0.5F - own / rise - 0.25F * slope)), 1 - LIFT_STEPS);
}
