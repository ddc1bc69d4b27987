#include "render/casters.h"

#include <cglm/cglm.h>

static bool may_cast(const lens *view, karst_chunk_pos pos, const vec3 to_light, float radius) {
    const float half = KARST_CHUNK_SIZE / 2.0F;
    vec3 middle;
    lens_locate_chunk(view, pos, middle);
    glm_vec3_adds(middle, half, middle);
    vec3 toward = {to_light[0], to_light[1], to_light[2]};
    glm_vec3_muladds(toward, -max_f32(glm_vec3_dot(middle, toward), 0), middle);
    return glm_vec3_norm(middle) < radius + half * sqrtf(3);
}

static void add_caster(choice *chosen, piece blocks) {
    piece *pieces = chosen->pieces.bytes;
    pieces[chosen->count++] = blocks;
    for (uint32_t i = 0; i < blocks.chunk->ground.count; i++) {
        pieces[chosen->count] = blocks;
        pieces[chosen->count++].patch = &blocks.chunk->ground.list[i];
    }
}

bool casters_choose(choice *chosen, const shelf *chunks, const render_frame *frame,
                    const lens *view, const vec3 to_light, float radius, karst_error *error) {
    static const karst_tile whole = {.to = 1};
    unsigned facings = 1 << KARST_FACING_ANY;
    for (int axis = 0; axis < 3; axis++)
        facings |= 1U << (2 * axis + (to_light[axis] > 0));
    chosen->count = 0;
    for (size_t i = 0; i < frame->tile_count; i++) {
        karst_tile_pos pos = frame->tiles[i].pos;
        shelf_chunk *column[SHELF_LAYERS];
        int count = pos.level == 0 ? shelf_column(chunks, pos.x, pos.z, column) : 0;
        if (!choice_make_room(chosen, chunks, error))
            return false;
        for (int k = 0; k < count; k++)
            if (column[k]->sky_lit && may_cast(view, column[k]->pos, to_light, radius))
                add_caster(chosen, (piece){&whole, column[k], .facings = facings});
    }
    return true;
}
