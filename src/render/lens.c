#include "render/lens.h"

#include <cglm/cglm.h>
#include <string.h>

#define DEFAULT_FOV 70.0

const lens_range lens_ranges[LENS_RANGE_COUNT] = {
    [LENS_NEAR] = {{0.05F, 643}, {LENS_HAND_DEPTH, 0.75F}},
    [LENS_FAR] = {{640, INFINITY}, {0.75F, 1}},
};

static double radians(double degrees) {
    return degrees * (M_PI / 180);
}

static void set_projection(lens *view) {
    memset(view->to_clip, 0, sizeof view->to_clip);
    for (int axis = 0; axis < 3; axis++) {
        view->to_clip[axis][0] = view->right[axis] / view->spread[0];
        view->to_clip[axis][1] = view->up[axis] / view->spread[1];
        view->to_clip[axis][3] = view->forward[axis];
    }
}

static float offset_in_chunk(double eye, int32_t chunk) {
    return (float)(eye - (double)chunk * KARST_CHUNK_SIZE);
}

void lens_init(lens *view, const render_camera *camera, gpu_surface surface) {
    double yaw = radians(camera->yaw);
    double pitch = radians(camera->pitch);
    float spread = (float)tan(radians(camera->fov > 0 ? camera->fov : DEFAULT_FOV) / 2);
    karst_pos cell = karst_pos_at(camera->eye);
    karst_chunk_pos chunk = karst_chunk_at(cell);
    *view = (lens){
        .eye = camera->eye,
        .cell = cell,
        .chunk = chunk,
        .in_chunk = {offset_in_chunk(camera->eye.x, chunk.x),
                     offset_in_chunk(camera->eye.y, chunk.y),
                     offset_in_chunk(camera->eye.z, chunk.z)},
        .right = {(float)cos(yaw), 0, (float)sin(yaw)},
        .forward = {(float)(sin(yaw) * cos(pitch)), (float)sin(pitch),
                    (float)(-cos(yaw) * cos(pitch))},
        .width = surface.width,
        .height = surface.height,
        .spread = {spread * (float)surface.width / (float)surface.height, spread},
        .pixel_size = 2 * spread / (float)surface.height,
    };
    glm_vec3_cross(view->right, view->forward, view->up);
    set_projection(view);
}

void lens_locate(const lens *view, karst_vec3 point, vec3 relative) {
    relative[0] = (float)(point.x - view->eye.x);
    relative[1] = (float)(point.y - view->eye.y);
    relative[2] = (float)(point.z - view->eye.z);
}

void lens_locate_chunk(const lens *view, karst_chunk_pos pos, vec3 relative) {
    relative[0] = (float)((pos.x - view->chunk.x) * KARST_CHUNK_SIZE) - view->in_chunk[0];
    relative[1] = (float)((pos.y - view->chunk.y) * KARST_CHUNK_SIZE) - view->in_chunk[1];
    relative[2] = (float)((pos.z - view->chunk.z) * KARST_CHUNK_SIZE) - view->in_chunk[2];
}
