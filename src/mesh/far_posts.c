/* What is thinner than a cell: trunks, towers and walls. */
#include "common/faces.h"
#include "mesh/far_faces.h"

/* A side that the next post of a wall hides would show through the joint as a speck. */
static bool is_joined(const far_mesher *work, post thin, karst_face face) {
    karst_pos beside = karst_pos_beside((karst_pos){thin.x, 0, thin.z}, face);
    if (beside.y != 0 || (beside.x | beside.z) & ~CHUNK_MASK)
        return false;
    const post *other = work->posts[beside.z][beside.x];
    if (!other || other->top < thin.top || other->bottom > thin.bottom)
        return false;
    const post *low = face & 1 ? &thin : other, *high = face & 1 ? other : &thin;
    if (face < KARST_FACE_DOWN)
        return !low->east && !high->west && other->north <= thin.north &&
               other->south <= thin.south;
    return !low->south && !high->north && other->west <= thin.west && other->east <= thin.east;
}

/* Posts stand on whatever the terraces have left under them. */
static void add_post(far_mesher *work, post thin) {
    const pillar *cell = far_pillar(work, thin.x, thin.z);
    int32_t bottom = thin.bottom, reach = (1 << work->shape->pos.level) / 4 + 1;
    for (uint32_t i = 0; i < cell->count; i++) {
        const slab *layer = &cell->slabs[i];
        if (layer->bottom < thin.top && layer->top + reach > thin.bottom) {
            bottom = layer->top;
            break;
        }
    }
    for (karst_face face = 0; bottom < thin.top && face < KARST_FACE_COUNT; face++) {
        far_face quad = {thin.x,
                         bottom,
                         thin.z,
                         1,
                         thin.top - bottom,
                         face,
                         .look = {.material = far_material(work, thin.block, face),
                                  .kind = KARST_FAR_POST,
                                  .detail = (uint8_t)(thin.west | thin.east << 2 | thin.north << 4 |
                                                      thin.south << 6)}};
        if (face == KARST_FACE_UP)
            quad.y = thin.top - 1;
        if (!is_level(face))
            quad.height = 1;
        if (!is_joined(work, thin, face))
            far_emit(work, quad, false);
    }
}

void far_add_posts(far_mesher *work) {
    const post *first = work->shape->posts, *end = first + work->shape->post_count;
    for (const post *thin = first; thin < end; thin++)
        work->posts[thin->z][thin->x] = thin;
    for (const post *thin = first; thin < end; thin++)
        add_post(work, *thin);
    for (const post *thin = first; thin < end; thin++)
        work->posts[thin->z][thin->x] = NULL;
}
