#include "app/map_controls.h"

#include "common/numbers.h"

#include <math.h>

static const double FIRST_SCALE = 1, NOTCHES_TO_DOUBLE = 2, ZOOM_SECONDS = 0.06;
static const double PAN_SPEED = 700; /* the desktop's units a second */

static void move(map_camera *camera, double east, double south) {
    camera->x = clamp_f64(camera->x + east, -KARST_WORLD_RADIUS, KARST_WORLD_RADIUS);
    camera->z = clamp_f64(camera->z + south, -KARST_WORLD_RADIUS, KARST_WORLD_RADIUS);
}

void map_controls_open(map_controls *hands, const bindings *keys, karst_vec3 place) {
    double scale = hands->wanted_scale > 0 ? hands->wanted_scale : FIRST_SCALE;
    *hands = (map_controls){
        .camera = {place.x, place.z, scale}, .wanted_scale = scale, .held = {.keys = keys}};
}

static void zoom_in(map_controls *hands, double notches) {
    hands->wanted_scale = clamp_f64(hands->wanted_scale * exp2(-notches / NOTCHES_TO_DOUBLE),
                                    MAP_SCALE_MIN, MAP_SCALE_MAX);
}

void map_controls_handle(map_controls *hands, const input_event *event, double density) {
    double step = density * hands->camera.scale;
    held_note(&hands->held, event);
    if (event->type == INPUT_MOTION && hands->held.amount[INPUT_BUTTON_LEFT] > 0)
        move(&hands->camera, -event->x * step, -event->y * step);
    else if (event->type == INPUT_WHEEL)
        zoom_in(hands, event->y);
    else if (event->nav == INPUT_NAV_PREVIOUS || event->nav == INPUT_NAV_NEXT)
        zoom_in(hands, event->nav == INPUT_NAV_NEXT ? NOTCHES_TO_DOUBLE : -NOTCHES_TO_DOUBLE);
}

/* The place under the pointer stays there. */
static void ease_zoom(map_controls *hands, double seconds) {
    const double unseen = 0.01;
    double before = hands->camera.scale;
    double left = log2(before / hands->wanted_scale) * exp(-seconds / ZOOM_SECONDS);
    hands->camera.scale = hands->wanted_scale * (fabs(left) < unseen ? 1 : exp2(left));
    double shrinking = before - hands->camera.scale;
    move(&hands->camera, hands->pointer_x * shrinking, hands->pointer_y * shrinking);
}

void map_controls_advance(map_controls *hands, double seconds, double density) {
    double step = PAN_SPEED * density * hands->camera.scale * seconds;
    move(&hands->camera, held_balance(&hands->held, ACTION_RIGHT, ACTION_LEFT) * step,
         held_balance(&hands->held, ACTION_BACK, ACTION_FORWARD) * step);
    ease_zoom(hands, seconds);
}

karst_pos map_controls_pointed(const map_controls *hands) {
    map_camera camera = hands->camera;
    return karst_pos_at((karst_vec3){camera.x + hands->pointer_x * camera.scale, 0,
                                     camera.z + hands->pointer_y * camera.scale});
}
