#include "render/shadow.h"

#include <cglm/cglm.h>

#define DEPTH 512.0F /* blocks, each way from the eye */

void shadow_aim(karst_vec3 *anchor, const lens *view, scene *shared) {
    const float texel = 2.0F * SHADOW_RADIUS / SHADOW_MAP_SIZE;
    vec3 axes[3], offset;
    glm_vec3_crossn((vec3){0, 0, 1}, shared->to_light, axes[0]);
    glm_vec3_cross(shared->to_light, axes[0], axes[1]);
    glm_vec3_negate_to(shared->to_light, axes[2]);
    lens_locate(view, *anchor, offset);
    if (glm_vec3_norm(offset) > SHADOW_RADIUS) {
        *anchor = view->eye;
        glm_vec3_zero(offset);
    }
    glm_mat4_identity(shared->to_shadow);
    for (int row = 0; row < 3; row++) {
        float along = glm_vec3_dot(offset, axes[row]), step = roundf(along / texel) * texel;
        float scale = 1 / (row < 2 ? SHADOW_RADIUS : DEPTH);
        anchor->x -= step * axes[row][0];
        anchor->y -= step * axes[row][1];
        anchor->z -= step * axes[row][2];
        for (int axis = 0; axis < 3; axis++)
            shared->to_shadow[axis][row] = axes[row][axis] * scale;
        shared->to_shadow[3][row] = (step - along) * scale;
    }
}
