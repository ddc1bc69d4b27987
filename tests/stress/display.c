#include "stress/display.h"

#include "game/scratch_pack.h"
#include "game/stage.h"
#include "support/test.h"

#include <stdlib.h>

struct display {
    gpu *device;
    gpu_surface surface;
    pack_set *packs;
    renderer *played, *fresh;
    LIST(karst_view_event) fresh_places; /* with no meshes, so they make a renderer forget */
};

display *display_create(const karst_blocks *blocks) {
    display *self = calloc(1, sizeof *self);
    assert_non_null(self);
    self->surface = (gpu_surface){.width = STAGE_WIDTH, .height = STAGE_HEIGHT};
    assert_ok(self->packs = pack_load((const char *[]){BASE_PACK}, 1, &error));
    assert_ok(self->device = gpu_create_headless(GPU_API_ANY, &error));
    assert_ok(self->surface.target =
                  gpu_target_create(self->device, STAGE_WIDTH, STAGE_HEIGHT, &error));
    assert_ok(self->played = renderer_create(self->device, self->packs, blocks, &error));
    assert_ok(self->fresh = renderer_create(self->device, self->packs, blocks, &error));
    return self;
}

void display_destroy(display *self) {
    renderer_destroy(self->fresh);
    renderer_destroy(self->played);
    gpu_target_destroy(self->surface.target);
    gpu_destroy(self->device);
    pack_destroy(self->packs);
    karst_free(self->fresh_places.items);
    free(self);
}

void display_take(display *self, const karst_view_event *event) {
    assert_ok(renderer_apply(self->played, event, &error));
}

void display_take_fresh(display *self, const karst_view_event *event) {
    assert_ok(renderer_apply(self->fresh, event, &error));
    karst_view_event place = {event->kind, .pos = event->pos, .tile = event->tile};
    assert_true(LIST_PUSH(NULL, self->fresh_places, place));
}

static render_frame frame_of(const display *self, display_scene scene) {
    const karst_player *player = karst_sim_player_at(scene.sim, 0);
    const karst_player_state *state = karst_player_get(player);
    karst_vec3 eye = karst_player_eye(player);
    return (render_frame){.surface = self->surface,
                          .camera = {.eye = eye, .yaw = state->yaw, .pitch = state->pitch},
                          .tiles = scene.tiles,
                          .tile_count = scene.tile_count,
                          .distance = scene.distance,
                          .day = karst_sim_time_of_day(scene.sim),
                          .air = karst_world_air(karst_sim_world(scene.sim)),
                          .eye_fluid = karst_sim_fluid_at(scene.sim, eye)};
}

void display_draw(display *self, display_scene scene, double seconds) {
    render_frame frame = frame_of(self, scene);
    frame.seconds = seconds;
    assert_ok(renderer_draw(self->played, &frame, &error));
}

static void shoot(const display *self, renderer *drawer, const render_frame *frame, picture *shot) {
    assert_ok(renderer_draw(drawer, frame, &error));
    gpu_read_pixels(self->device, self->surface, (uint8_t *)shot->pixels);
}

static void empty_fresh(display *self) {
    for (size_t i = 0; i < self->fresh_places.count; i++)
        assert_ok(renderer_apply(self->fresh, &self->fresh_places.items[i], &error));
    self->fresh_places.count = 0;
    assert_int_equal(renderer_stats(self->fresh).mesh_bytes, 0);
}

int display_compare(display *self, display_scene scene) {
    static picture played, fresh;
    render_stats held = renderer_stats(self->played), expected = renderer_stats(self->fresh);
    assert_int_equal(held.chunks, expected.chunks);
    assert_int_equal(held.quads, expected.quads);
    assert_int_equal(held.mesh_bytes, expected.mesh_bytes);
    render_frame frame = frame_of(self, scene);
    frame.camera.pitch = -25;
    shoot(self, self->played, &frame, &played);
    shoot(self, self->fresh, &frame, &fresh);
    /* Tints lie elsewhere in their texture, and so may round the other way. */
    assert_in_range(picture_differences(&played, &fresh, 2), 0, STAGE_PIXELS / 5000);
    empty_fresh(self);
    return 1;
}
