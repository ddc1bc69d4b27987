/* What models and twins hide: the faces of cubes and fluids, and the quads of models. */
#include "mesh/ground.h"

static bool is_in_chunk(karst_pos pos) {
    return !((pos.x | pos.y | pos.z) & ~CHUNK_MASK);
}

static void cover(mesher *work, karst_pos pos, karst_face face) {
    if (is_in_chunk(pos))
        work->covered[face].rows[pos.y * CHUNK_SIZE + pos.z] |= 1U << pos.x;
}

void cover_by_models(mesher *work, const halo *models, bool own_fluid) {
    for (int row = 0; row < SPAN_AREA; row++) {
        for (uint64_t left = models->rows[row]; left; left &= left - 1) {
            karst_pos pos = {__builtin_ctzll(left) - 1, row / SPAN - 1, row % SPAN - 1};
            for (unsigned sides = info_at(work->around, pos)->covered_sides; sides;
                 sides &= sides - 1) {
                karst_face side = (karst_face)__builtin_ctz(sides);
                if (own_fluid)
                    cover(work, pos, side);
                else
                    cover(work, karst_pos_beside(pos, side), side ^ 1);
            }
        }
    }
}

void cover_near_ground(mesher *work) {
    const uint64_t *twins = work->ground->twins.rows, *opaque = work->opaque.rows;
    for (karst_face face = 0; face < KARST_FACE_COUNT; face++) {
        int step = step_of(face, AXIS_Y) * SPAN + step_of(face, AXIS_Z);
        int shift = step_of(face, AXIS_X) + 1;
        for (int row = 0; row < CHUNK_AREA; row++) {
            int at = halo_row(row / CHUNK_SIZE, row % CHUNK_SIZE);
            uint64_t fluid = work->has_fluid ? work->ground->fluid.rows[at] >> 1 : 0;
            uint64_t hidden = opaque[at + step] >> shift & (fluid | ~(twins[at + step] >> shift));
            if (work->has_fluid && face == KARST_FACE_UP)
                hidden &= ~work->fluid.sloped.rows[row];
            work->covered[face].rows[row] |= (uint32_t)(hidden | twins[at] >> 1);
        }
    }
}

/* For two quads on one axis. */
static bool lies_within(const karst_model_quad *quad, const karst_model_quad *rectangle) {
    const int axes[2] = {u_axis_of(quad->face), v_axis_of(quad->face)};
    for (int i = 0; i < 2; i++) {
        float from = rectangle->corners[0][axes[i]], to = rectangle->corners[2][axes[i]];
        for (int corner = 0; corner < 4; corner++) {
            float at = quad->corners[corner][axes[i]], own = rectangle->corners[corner][axes[i]];
            if ((at < from && at < to) || (at > from && at > to) || (own != from && own != to))
                return false;
        }
    }
    return true;
}

bool model_quad_is_hidden(const karst_blocks *blocks, const block_info *own,
                          const karst_model_quad *quad, const block_info *front) {
    if (front->opaque)
        return !front->smooth;
    /* As with cubes, what can be seen through hides only its own kind. */
    if (front->def.pass != KARST_PASS_OPAQUE && front->kind != own->kind)
        return false;
    karst_face facing = quad->face ^ 1;
    if (!front->def.model)
        return false;
    if (front->covered_sides >> facing & 1)
        return true;
    for (size_t i = 0; i < front->def.model_quad_count; i++)
        if (blocks->model_sides[front->first_model_quad + i] == facing &&
            lies_within(quad, &front->def.model[i]))
            return true;
    return false;
}
