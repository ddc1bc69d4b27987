#include "app/frame_loop.h"

#include <string.h>

#include "app/controls.h"
#include "app/debug_panel.h"
#include "app/governor.h"
#include "app/map_screen.h"
#include "app/output.h"
#include "app/picture.h"
#include "platform/process.h"

typedef struct frame_loop {
    scene *seen;
    const game *played;
    window *shown;
    hud *overlay;
    controls hands;
    map_screen map;
    governor pace;
    bool detail_is_fixed;
    debug_panel panel;
    double now; /* seconds since the loop began */
    render_mode mode;
    bool mouse_captured, panel_shown, screenshot_wanted;
    bool closing;
    double close_anyway_until;
    karst_error last_failure;
} frame_loop;

/* For the failures that play can go on from. One that lasts is printed only once. */
static void warn(frame_loop *loop, const karst_error *failure) {
    hud_warn(loop->overlay, loop->now, failure->message);
    if (strcmp(failure->message, loop->last_failure.message) != 0)
        output_message("%s", failure->message);
    loop->last_failure = *failure;
}

static void capture_mouse(frame_loop *loop, bool captured) {
    loop->mouse_captured = captured;
    input_capture_mouse(captured);
    if (!captured)
        controls_release(&loop->hands);
}

/* If saving fails, the window stays open, so that the player can make room on the disk. */
static void close_after_saving(frame_loop *loop) {
    enum { SECONDS_TO_INSIST = 60 };
    karst_error failure;
    loop->closing =
        loop->now < loop->close_anyway_until || karst_sim_save(loop->played->sim, &failure);
    if (loop->closing)
        return;
    loop->close_anyway_until = loop->now + SECONDS_TO_INSIST;
    karst_fail(&failure, failure.code, "Not saved; close again to quit anyway: %s",
               failure.message);
    warn(loop, &failure);
}

static void toggle_map(frame_loop *loop) {
    karst_error failure;
    if (loop->map.layer)
        map_screen_close(&loop->map);
    else if (!map_screen_open(&loop->map, loop->seen, &failure))
        warn(loop, &failure);
    capture_mouse(loop, !loop->map.layer);
    if (loop->map.layer)
        window_centre_pointer(loop->shown);
}

/* True if the key is the loop's own, and not the player's. */
static bool take_key(frame_loop *loop, input_key key) {
    switch (key) {
    case INPUT_KEY_ESCAPE:
        if (loop->map.layer)
            toggle_map(loop);
        else
            capture_mouse(loop, false);
        return true;
    case INPUT_KEY_M:
        toggle_map(loop);
        return true;
    case INPUT_KEY_F1:
        loop->mode = (loop->mode + 1) % RENDER_MODE_COUNT;
        hud_notify(loop->overlay, loop->now, "Render mode: %s", render_mode_name(loop->mode));
        return true;
    case INPUT_KEY_F2:
        loop->screenshot_wanted = true;
        return true;
    case INPUT_KEY_F3:
        loop->panel_shown = !loop->panel_shown;
        return true;
    case INPUT_BUTTON_LEFT:
    case INPUT_BUTTON_MIDDLE:
    case INPUT_BUTTON_RIGHT:
        if (loop->mouse_captured || loop->map.layer)
            return false;
        capture_mouse(loop, true);
        return true;
    default:
        return false;
    }
}

static bool take_event(frame_loop *loop, const input_event *event) {
    if (event->type == INPUT_CLOSE)
        close_after_saving(loop);
    else if (event->type == INPUT_FOCUS_LOST)
        capture_mouse(loop, false);
    else if (event->type == INPUT_PRESS)
        return take_key(loop, event->key);
    else if (event->type != INPUT_RELEASE)
        return !loop->mouse_captured && !loop->map.layer; /* a free mouse is the desktop's */
    return false;
}

static void announce_flight(frame_loop *loop, const karst_player_state *before) {
    const karst_player_state *after = karst_player_get(loop->played->player);
    if (after->flying && (!before->flying || after->fly_speed != before->fly_speed))
        hud_notify(loop->overlay, loop->now, "Flying at %.*f blocks a second",
                   after->fly_speed < 10 ? 1 : 0, after->fly_speed);
    else if (before->flying && !after->flying)
        hud_notify(loop->overlay, loop->now, "Walking");
}

static void take_input(frame_loop *loop) {
    karst_player_state before = *karst_player_get(loop->played->player);
    karst_error failure;
    for (input_event event; input_poll(&event);) {
        if (event.type == INPUT_REPEAT || take_event(loop, &event))
            continue;
        if (loop->map.layer)
            map_screen_handle(&loop->map, loop->seen, &event, window_measure(loop->shown).density);
        else if (!controls_handle(&loop->hands, &event, loop->now, &failure))
            warn(loop, &failure);
    }
    if (!controls_end_frame(&loop->hands, loop->now, &failure))
        warn(loop, &failure);
    announce_flight(loop, &before);
}

static bool draw_world(const frame_loop *loop, karst_error *error) {
    const game *played = loop->played;
    const karst_player_state *player = karst_player_get(played->player);
    render_frame frame = scene_frame(loop->seen, scene_player_camera(played));
    frame.seconds = loop->now;
    frame.mode = loop->mode;
    memcpy(frame.held_glow,
           karst_blocks_def(karst_world_blocks(played->world), player->hotbar[player->slot])->glow,
           sizeof frame.held_glow);
    karst_target target;
    if (karst_player_target(played->player, &target)) {
        frame.outlined = karst_blocks_def(karst_world_blocks(played->world), target.block);
        frame.outlined_cell = target.cell;
    }
    return renderer_draw(loop->seen->drawer, &frame, error);
}

static void draw_hud(frame_loop *loop, double density, const hud_map *map) {
    if (loop->panel_shown)
        debug_panel_fill(&loop->panel, loop->seen);
    hud_draw(loop->overlay,
             &(hud_frame){.surface = loop->seen->surface,
                          .density = density,
                          .now = loop->now,
                          .player = karst_player_get(loop->played->player),
                          .mouse_free = !loop->mouse_captured,
                          .plain = loop->screenshot_wanted,
                          .debug_rows = loop->panel.rows,
                          .debug_row_count = loop->panel_shown ? loop->panel.row_count : 0,
                          .map = map});
}

static void save_screenshot(frame_loop *loop) {
    file_path path;
    karst_error failure;
    loop->screenshot_wanted = false;
    if (!picture_save_screenshot(loop->seen->device, loop->seen->surface, &path, &failure)) {
        warn(loop, &failure);
        return;
    }
    hud_notify(loop->overlay, loop->now, "Saved %s", path.text);
    output_message("saved %s", path.text);
}

static bool draw(frame_loop *loop, double seconds, karst_error *error) {
    window_size size = window_measure(loop->shown);
    loop->seen->surface = (gpu_surface){.width = size.width, .height = size.height};
    hud_map map = {0};
    if (loop->map.layer)
        map = map_screen_draw(&loop->map, loop->seen, seconds, size.density);
    else if (!draw_world(loop, error))
        return false;
    draw_hud(loop, size.density, loop->map.layer ? &map : NULL);
    if (loop->screenshot_wanted)
        save_screenshot(loop);
    window_present(loop->shown);
    return true;
}

/* Frames of the map, and those spaced out at the start, say nothing of what the world costs. */
static bool hold_frame_rate(frame_loop *loop, double seconds, karst_error *error) {
    scene *seen = loop->seen;
    if (loop->detail_is_fixed || loop->map.layer || process_clock() < seen->hurry_until)
        return true;
    governor_frame frame = {seconds, window_refresh_seconds(loop->shown),
                            renderer_stats(seen->drawer).quads_drawn,
                            karst_view_settled(seen->view)};
    return scene_set_detail(seen, governor_step(&loop->pace, frame), error);
}

static bool run_frame(frame_loop *loop, double seconds, karst_error *error) {
    karst_error failure;
    take_input(loop);
    if (window_minimised(loop->shown)) {
        if (!karst_world_update(loop->played->world, &failure))
            warn(loop, &failure);
        input_wait(0.1);
        return true;
    }
    if (!karst_sim_advance(loop->played->sim, seconds, &failure))
        warn(loop, &failure);
    render_camera camera = scene_player_camera(loop->played);
    if (!scene_hurry(loop->seen, camera, &failure))
        warn(loop, &failure);
    if (!scene_stream(loop->seen, camera, seconds, &failure))
        warn(loop, &failure);
    debug_panel_count_frame(&loop->panel, seconds);
    return draw(loop, seconds, error) && hold_frame_rate(loop, seconds, error);
}

bool frame_loop_run(scene *seen, window *shown, const options *given, karst_error *error) {
    const game *played = seen->played;
    frame_loop loop = {.seen = seen,
                       .played = played,
                       .shown = shown,
                       .overlay = hud_create(seen->device, played->packs,
                                             karst_world_blocks(played->world), error),
                       .hands = {.player = played->player},
                       .pace = governor_start(seen->preset),
                       .detail_is_fixed = given->detail != 0};
    if (!loop.overlay)
        return false;
    window_show(shown);
    capture_mouse(&loop, true);
    bool ok = true;
    for (double start = process_clock(); ok && !loop.closing && !process_asked_to_stop();) {
        double before = loop.now;
        loop.now = process_clock() - start;
        ok = run_frame(&loop, loop.now - before, error);
    }
    input_capture_mouse(false);
    map_screen_close(&loop.map);
    hud_destroy(loop.overlay);
    return ok;
}
