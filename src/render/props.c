#include "render/props.h"

#include <cglm/cglm.h>
#include <stdlib.h>

#include "render/tints.h"

enum { SIDE_VERTICES = 6 };

/* The hand is seen as through a lens of 70 degrees, whatever the field of view. */
#define HAND_SPREAD 0.7F
#define HAND_SIZE 0.36F
#define GREATEST_ZOOM 1.45F

static prop_vertex vertex_at(karst_vec3 point, const float light[KARST_CHANNEL_COUNT]) {
    karst_chunk_pos chunk = karst_chunk_at(karst_pos_at(point));
    tint_patch patch = tints_of_column(chunk.x, chunk.z);
    prop_vertex made = {.biome = {(float)(patch.x + point.x / KARST_CHUNK_SIZE - chunk.x),
                                  (float)(patch.y + point.z / KARST_CHUNK_SIZE - chunk.z)}};
    for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++)
        made.light[channel] = (uint8_t)(light[channel] * UINT8_MAX / KARST_LIGHT_MAX);
    return made;
}

static void add_quad(props *built, const prop_vertex corners[4], bool two_sided) {
    static const int ORDER[2 * SIDE_VERTICES] = {0, 1, 2, 0, 2, 3, 0, 2, 1, 0, 3, 2};
    prop_vertex *vertices = built->vertices.bytes;
    for (int i = 0; i < (two_sided ? 2 : 1) * SIDE_VERTICES; i++)
        vertices[built->count++] = corners[ORDER[i]];
}

static void add_particle(props *built, const render_particle *shown, const lens *view) {
    prop_vertex middle = vertex_at(shown->at, shown->light), corners[4];
    lens_locate(view, shown->at, middle.position);
    middle.material = shown->material;
    middle.paleness = shown->paleness;
    /* A chip has faces every way, and those that show most are lit as these would be. */
    glm_vec3_copy((vec3){view->forward[0] * -0.4F, 0.9F, view->forward[2] * -0.4F}, middle.normal);
    /* One that flies at the eye shrinks away, or it would fill the picture. */
    float size = shown->size * glm_clamp_zo(glm_vec3_norm(middle.position) - 0.3F);
    for (int i = 0; i < 4; i++) {
        float right = (i ^ i >> 1) & 1 ? 0.5F : -0.5F, up = i >> 1 ? 0.5F : -0.5F;
        corners[i] = middle;
        for (int axis = 0; axis < 3; axis++)
            corners[i].position[axis] += (view->right[axis] * right + view->up[axis] * up) * size;
        corners[i].uv[0] = shown->uv[0] + right * RENDER_PARTICLE_UV;
        corners[i].uv[1] = shown->uv[1] - up * RENDER_PARTICLE_UV;
    }
    add_quad(built, corners, false);
}

static void locate_corner(const figure_part *part, const float corner[3], vec3 place) {
    place[0] = corner[0] + (float)part->cell.x;
    place[1] = corner[1] + (float)part->cell.y;
    place[2] = corner[2] + (float)part->cell.z;
}

/* Returns how many quads it has. */
static size_t measure(const figure *shape, vec3 box[2]) {
    size_t total = 0, count = 0;
    glm_aabb_invalidate(box);
    for (size_t part = 0; part < shape->part_count; part++, total += count) {
        const karst_model_quad *quads = figure_quads(shape->parts[part].def, &count);
        for (size_t i = 0; i < count * 4; i++) {
            vec3 place;
            locate_corner(&shape->parts[part], quads[i / 4].corners[i % 4], place);
            glm_vec3_minv(box[0], place, box[0]);
            glm_vec3_maxv(box[1], place, box[1]);
        }
    }
    return total;
}

/* From a figure's cells to the world's axes at the eye. `turning` is the same for directions. */
static void pose(const render_hand *hand, vec3 box[2], const lens *view, mat4 placing,
                 mat4 turning) {
    mat4 turn = GLM_MAT4_IDENTITY_INIT;
    glm_rotate_x(turn, glm_rad(8 - hand->tilt), turn);
    glm_rotate_y(turn, glm_rad((hand->shape.from_south ? -72.0F : 108.0F) + hand->turn), turn);
    glm_mat4_identity(placing);
    for (int axis = 0; axis < 3; axis++) {
        placing[0][axis] = view->right[axis];
        placing[1][axis] = view->up[axis];
        placing[2][axis] = -view->forward[axis];
    }
    glm_mat4_mul(placing, turn, turning);

    vec3 size, middle;
    glm_vec3_sub(box[1], box[0], size);
    glm_aabb_center(box, middle);
    float widening = view->spread[1] / HAND_SPREAD;
    float aside = 0.41F * fminf(view->spread[0] / view->spread[1], 2);
    /* What is tall and thin is shown larger, as a door is. */
    float bulk = fmaxf(fmaxf(size[0], size[2]), size[1] * 0.7F);
    float scale = HAND_SIZE * fminf(1 / bulk, GREATEST_ZOOM);
    float height = fmaxf(scale * size[1] / 2 - 0.64F, -0.5F); /* on the bottom of the picture */
    glm_scale(placing, (vec3){widening, widening, 1});
    glm_translate(placing,
                  (vec3){aside + hand->shift[0], height + hand->shift[1], -0.95F - hand->shift[2]});
    glm_mat4_mul(placing, turn, placing);
    glm_scale_uni(placing, scale);
    glm_vec3_negate(middle);
    glm_translate(placing, middle);
}

static void add_part(props *built, const figure_part *part, prop_vertex alike, mat4 placing,
                     mat4 turning) {
    size_t count = 0;
    const karst_model_quad *quads = figure_quads(part->def, &count);
    for (const karst_model_quad *quad = quads; quad < quads + count; quad++) {
        bool two_sided = quad->face == KARST_TWO_SIDED;
        karst_face face = two_sided ? KARST_FACE_UP : quad->face;
        glm_vec3_scale(turning[face / 2], face & 1 ? 1 : -1, alike.normal);
        alike.material = part->def->materials[quad->material];
        prop_vertex corners[4];
        for (int i = 0; i < 4; i++) {
            corners[i] = alike;
            locate_corner(part, quad->corners[i], corners[i].position);
            glm_mat4_mulv3(placing, corners[i].position, 1, corners[i].position);
            /* Set in by a hair, or the picture's edges would wrap around. */
            for (int axis = 0; axis < 2; axis++)
                corners[i].uv[axis] = glm_lerp(quad->uv[i][axis], quad->uv[i ^ 2][axis], 0.001F);
        }
        add_quad(built, corners, two_sided);
    }
}

bool props_build(props *built, const render_frame *frame, const lens *view, karst_error *error) {
    const render_hand *hand = &frame->hand;
    vec3 box[2];
    size_t most = (frame->particle_count + 2 * measure(&hand->shape, box)) * SIDE_VERTICES;
    built->particle_count = built->count = 0;
    if (most == 0)
        return true;
    if (!scratch_reserve(&built->vertices, most * sizeof(prop_vertex), error))
        return false;
    for (size_t i = 0; i < frame->particle_count; i++)
        add_particle(built, &frame->particles[i], view);
    built->particle_count = built->count;
    mat4 placing, turning;
    if (hand->shape.part_count)
        pose(hand, box, view, placing, turning);
    for (size_t i = 0; i < hand->shape.part_count; i++)
        add_part(built, &hand->shape.parts[i], vertex_at(view->eye, hand->light), placing, turning);
    return true;
}

void props_free(props *built) {
    free(built->vertices.bytes);
}
