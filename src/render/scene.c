#include "render/scene.h"

#include <math.h>
#include <string.h>

#include <cglm/util.h>

#include "render/daylight.h"

#define ANIMATION_SECONDS 1024.0
#define HELD_BRIGHTNESS 1.6F
#define HAZE_BLOCKS 6500.0F /* of air at y = 0 hide half of what is behind */
#define AIR_HEIGHT 2400.0F  /* where it is a quarter as dense */
#define NEAREST_HORIZON 32768.0F
#define SUNWARD_SKY 0.2F
#define FOG_START 0.62F /* as a part of the distance */
#define MURK_START (-0.35F)

#define ROOFED_DISTANCE 400.0F

#define CLOUD_TILE 2304.0 /* blocks */
#define CLOUD_Y 520.0
#define CLOUD_CLEARANCE 200.0 /* they rise to stay this far above the eye */
#define CLOUD_TOP 6000.0F     /* and thin out, to nothing here */
#define CLOUD_SPEED 2.5       /* blocks a second */

static const struct {
    float distance;
    vec3 fog, above, tint;
} fluids[] = {
    [KARST_FLUID_WATER] = {44, {0.10F, 0.36F, 0.52F}, {0.50F, 0.82F, 1}, {0.62F, 0.88F, 1}},
    [KARST_FLUID_LAVA] = {4, {0.85F, 0.36F, 0.06F}, {0.85F, 0.36F, 0.06F}, {1, 0.55F, 0.35F}},
};

float scene_distance(const render_frame *frame) {
    float distance = frame->distance > 0 ? (float)frame->distance : INFINITY;
    if (frame->air.roofed)
        distance = fminf(distance, ROOFED_DISTANCE);
    return frame->eye_fluid ? fminf(distance, fluids[frame->eye_fluid].distance) : distance;
}

static void set_fog(scene *shared, float distance, float start) {
    shared->fog_scale = 1 / (distance * (1 - start));
    shared->fog_bias = isinf(distance) ? 0 : -start / (1 - start);
}

/* Fog takes the sky's colour, so in a fluid it is the sky that changes. */
static void submerge(scene *shared, karst_fluid fluid) {
    daylight *colors = &shared->colors;
    float light = fluid == KARST_FLUID_WATER ? colors->ambient[1] + colors->direct[1] : 1;
    for (int i = 0; i < 3; i++) {
        colors->horizon[i] = fluids[fluid].fog[i] * light;
        colors->zenith[i] = fluids[fluid].above[i] * light;
        colors->cloud_edge[i] = colors->cloud_core[i] = colors->zenith[i];
        colors->sun[i] = 0;
        shared->least_light[i] += colors->horizon[i] * 0.6F;
        shared->fluid_tint[i] = fluids[fluid].tint[i];
    }
    colors->glow[3] = 0;
}

/* Fog takes the sky's colour, so the sky is all of that one. The light stands overhead, where
 * mountains cast no shade. */
static void put_under_roof(scene *shared, karst_air air) {
    shared->colors = (daylight){0};
    shared->to_light[0] = shared->to_light[2] = 0;
    shared->to_light[1] = 1;
    shared->sunward_sky = shared->haze = shared->buried = 0;
    shared->fog_upward = 1;
    for (int i = 0; i < 3; i++) {
        shared->colors.zenith[i] = shared->colors.horizon[i] = (float)air.fog[i] / UINT8_MAX;
        shared->least_light[i] = (float)air.ambient[i] / UINT8_MAX;
    }
}

static void set_held_light(scene *shared, const uint8_t glow[3]) {
    float brightest = fmaxf(1, fmaxf(glow[0], fmaxf(glow[1], glow[2])));
    for (int i = 0; i < 3; i++)
        shared->held_light[i] = HELD_BRIGHTNESS * powf((float)glow[i] / KARST_LIGHT_MAX, 1.6F);
    shared->held_falloff = 1 / brightest;
}

static void set_clouds(scene *shared, const render_frame *frame) {
    karst_vec3 eye = frame->camera.eye;
    shared->cloud_height = (float)(fmax(CLOUD_Y - eye.y, CLOUD_CLEARANCE) / CLOUD_TILE);
    shared->cloudiness = 1 - glm_smoothstep(CLOUD_TOP / 2, CLOUD_TOP, (float)eye.y);
    shared->cloud_offset[0] = (float)fmod((eye.x + frame->seconds * CLOUD_SPEED) / CLOUD_TILE, 1);
    shared->cloud_offset[1] = (float)fmod(eye.z / CLOUD_TILE, 1);
}

/* From on high the sky is darker, and its pale band lies along the land's edge. */
static void set_air(scene *shared, const render_frame *frame) {
    float height = fmaxf((float)frame->camera.eye.y, 0);
    shared->eye_height = (float)frame->camera.eye.y;
    shared->eye_air = 1 / glm_pow2(1 + height / AIR_HEIGHT);
    shared->haze = frame->distance > 0 ? 1 / (6 * HAZE_BLOCKS) : 0;
    float edge = fmaxf((float)frame->distance, NEAREST_HORIZON);
    shared->horizon_dip = 0.85F * height / hypotf(height, edge);
    float thinning = 0.3F * height / (height + KARST_WORLD_HEIGHT);
    for (int i = 0; i < 3; i++)
        shared->colors.zenith[i] *= 1 - thinning * (float)(5 - 2 * i);
}

static void set_brush(scene *shared, const render_brush *brush, const lens *view) {
    lens_locate(view, brush->centre, shared->brush);
    shared->brush[3] = (float)brush->radius;
    memcpy(shared->brush_color, brush->color, sizeof brush->color);
}

void scene_init(scene *shared, const render_frame *frame, const lens *view, float buried) {
    *shared = (scene){
        .seconds = (float)fmod(frame->seconds, ANIMATION_SECONDS),
        .pixel_size = view->pixel_size,
        .eye_in_chunk = {view->in_chunk[0], view->in_chunk[1], view->in_chunk[2]},
        .eye_chunk = {view->chunk.x, view->chunk.y, view->chunk.z},
        .least_light = {0.065F, 0.070F, 0.090F},
        .fog_upward = frame->eye_fluid ? 1 : 0,
        .buried = frame->eye_fluid ? 0 : buried,
    };
    memcpy(shared->to_clip, view->to_clip, sizeof shared->to_clip);
    daylight_set(shared, frame->day);
    shared->sunward_sky = SUNWARD_SKY * fminf(shared->colors.direct[0] * 4, 1);
    set_air(shared, frame);
    set_held_light(shared, frame->held_glow);
    set_clouds(shared, frame);
    set_brush(shared, &frame->brush, view);
    karst_pos corner = frame->ghost_corner;
    lens_locate(view, (karst_vec3){corner.x, corner.y, corner.z}, shared->ghost_corner);
    bool murky = frame->eye_fluid || frame->air.roofed;
    set_fog(shared, scene_distance(frame), murky ? MURK_START : FOG_START);
    if (frame->air.roofed)
        put_under_roof(shared, frame->air);
    if (frame->eye_fluid)
        submerge(shared, frame->eye_fluid);
}
