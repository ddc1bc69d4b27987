#include "app/workshop.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "app/busy.h"
#include "app/hints.h"
#include "app/session.h"
#include "karst/build.h"

enum {
    AIM_REACH = 256,
    FREE_DISTANCE = 6, /* to a preview that is aimed at nothing */
};

static karst_kit *kit_of(const shell *app) {
    return karst_player_kit(app->playing->played.player);
}

static bool aim(const shell *app, karst_target *target) {
    return karst_player_target_within(app->playing->played.player, AIM_REACH, target);
}

/* Where a length starts along one axis: against the face aimed at, or else centred. */
static int32_t start_along(int axis, int32_t cell, int32_t length, karst_face face) {
    if ((int)face / 2 == axis)
        return face % 2 ? cell : cell - (length - 1);
    return axis == 1 ? cell : cell - length / 2;
}

static karst_pos cell_ahead(const karst_player *player, karst_pos size) {
    const karst_player_state *state = karst_player_get(player);
    karst_vec3 eye = karst_player_eye(player), way = karst_look_direction(state->yaw, state->pitch);
    double far = FREE_DISTANCE + hypot(hypot(size.x, size.z), size.y) * 0.75;
    return karst_pos_at(
        (karst_vec3){eye.x + way.x * far, eye.y + way.y * far - size.y / 2.0, eye.z + way.z * far});
}

static karst_box preview_box(const shell *app) {
    karst_pos size = karst_clip_size(kit_of(app)->clipboard);
    karst_target target;
    bool aimed = aim(app, &target);
    karst_face face = aimed ? target.face : KARST_FACE_UP;
    karst_pos cell =
        aimed ? karst_pos_beside(target.cell, face) : cell_ahead(app->playing->played.player, size);
    if (aimed &&
        karst_blocks_def(karst_clip_blocks(kit_of(app)->clipboard), target.block)->replaceable) {
        cell = target.cell;
        face = KARST_FACE_UP;
    }
    int32_t y = start_along(1, cell.y, size.y, face) + app->playing->tools.lift;
    karst_pos low = {start_along(0, cell.x, size.x, face),
                     (int32_t)fmax(fmin(y, KARST_WORLD_HEIGHT - size.y), 0),
                     start_along(2, cell.z, size.z, face)};
    return (karst_box){low, {low.x + size.x - 1, low.y + size.y - 1, low.z + size.z - 1}};
}

static void end_preview(shell *app) {
    kit_of(app)->previewing = false;
    app->playing->tools.lift = 0;
}

/* With the sneak key down, the preview stays for another. */
static void paste(shell *app) {
    const karst_kit *kit = kit_of(app);
    bool again = held_amount(&app->playing->hands.held, ACTION_SNEAK) > 0;
    uint64_t changed;
    karst_error failure;
    busy work;
    busy_begin(&work, app);
    bool pasted = karst_sim_paste(app->playing->played.sim, kit->clipboard, preview_box(app).min,
                                  kit->preview_mode, &changed, &failure);
    busy_end(&work);
    if (!pasted)
        shell_notify(app, "Not pasted: %s", failure.message);
    else if (!again)
        end_preview(app);
}

static void turn(shell *app, karst_turn how) {
    karst_error failure;
    if (!karst_kit_turn(kit_of(app), how, &failure))
        shell_warn(app, &failure);
}

/* Left and right change places, as the player sees them. */
static karst_turn mirror_for(const karst_player *player) {
    bool looks_along_x = lround(karst_player_get(player)->yaw / 90) % 2;
    return (karst_turn){.flip_x = !looks_along_x, .flip_z = looks_along_x};
}

static bool steer_preview(shell *app, const input_event *event) {
    const bindings *keys = &app->chosen.keys;
    if (shell_pressed(app, ACTION_PLACE, event))
        paste(app);
    else if (shell_pressed(app, ACTION_BREAK, event) || shell_pressed(app, ACTION_PAUSE, event))
        end_preview(app);
    else if (shell_pressed(app, ACTION_NEXT_SLOT, event))
        turn(app, (karst_turn){.quarters = 1});
    else if (shell_pressed(app, ACTION_PREVIOUS_SLOT, event))
        turn(app, (karst_turn){.quarters = -1});
    else if (shell_pressed(app, ACTION_PICK, event))
        turn(app, mirror_for(app->playing->played.player));
    else if (bindings_match(keys, ACTION_BRUSH_LARGER, event))
        app->playing->tools.lift++;
    else if (bindings_match(keys, ACTION_BRUSH_SMALLER, event))
        app->playing->tools.lift--;
    else
        return false;
    return true;
}

static bool use_wand(shell *app, const input_event *event) {
    karst_kit *kit = kit_of(app);
    karst_target target;
    bool second = shell_pressed(app, ACTION_PLACE, event);
    if (shell_pressed(app, ACTION_PICK, event)) {
        kit->marked[0] = kit->marked[1] = false;
    } else if (!second && !shell_pressed(app, ACTION_BREAK, event)) {
        return false;
    } else if (aim(app, &target)) {
        bool in_world = karst_pos_in_world(target.cell);
        kit->corners[second] = in_world ? target.cell : karst_pos_beside(target.cell, target.face);
        kit->marked[second] = true;
    }
    return true;
}

bool workshop_handle(shell *app, const input_event *event) {
    karst_kit *kit = kit_of(app);
    if (kit->previewing)
        return steer_preview(app, event);
    kit->wand &= !shell_pressed(app, ACTION_BRUSH_MODE, event);
    if (!shell_pressed(app, ACTION_WAND, event))
        return kit->wand && use_wand(app, event);
    kit->wand = !kit->wand;
    return true;
}

static void mark(render_frame *frame, karst_box box, canvas_color color) {
    frame->marks[frame->mark_count++] = (render_mark){box, {color.r, color.g, color.b}};
}

static void mark_preview(shell *app, render_frame *frame) {
    session *playing = app->playing;
    const karst_kit *kit = kit_of(app);
    karst_error failure;
    if (playing->tools.ghost_serial != kit->clipboard_serial &&
        !renderer_set_ghost(playing->seen.drawer, playing->played.packs, kit->clipboard, &failure))
        shell_warn(app, &failure);
    playing->tools.ghost_serial = kit->clipboard_serial;
    karst_box box = preview_box(app);
    frame->ghost_shown = true;
    frame->ghost_corner = box.min;
    mark(frame, box, (canvas_color){150, 215, 255, 255});
}

void workshop_mark(shell *app, render_frame *frame) {
    static const canvas_color CORNER_COLORS[] = {{255, 110, 90, 255}, {90, 160, 255, 255}};
    const karst_kit *kit = kit_of(app);
    karst_box box;
    karst_target target;
    if (kit->previewing || kit->wand) {
        frame->outlined = NULL;
        frame->brush.radius = 0;
    }
    if (kit->previewing)
        mark_preview(app, frame);
    else if (kit->wand && aim(app, &target))
        mark(frame, (karst_box){target.cell, target.cell}, INK);
    bool outlined = kit->wand || !app->chosen.value[SETTING_HIDE_HUD];
    if (outlined && karst_kit_selection(kit, &box, NULL))
        mark(frame, box, (canvas_color){255, 214, 74, 255});
    for (int i = 0; i < 2 && kit->wand && !kit->previewing; i++)
        if (kit->marked[i])
            mark(frame, (karst_box){kit->corners[i], kit->corners[i]}, CORNER_COLORS[i]);
}

enum { KEYS_SIZE = 256 };

typedef struct caption {
    char title[96], keys[2][KEYS_SIZE];
} caption;

static void describe_box(caption *words, const char *name, karst_box box) {
    long long x = 1LL + box.max.x - box.min.x, y = 1LL + box.max.y - box.min.y;
    long long z = 1LL + box.max.z - box.min.z;
    double cells = (double)x * (double)y * (double)z;
    snprintf(words->title, sizeof words->title, "%s %lld × %lld × %lld  ·  %.0f block%s", name, x,
             y, z, cells, cells == 1 ? "" : "s");
}

static void add_keys(const shell *app, char line[KEYS_SIZE], action first, action last,
                     const char *meaning) {
    hud_row hint = hint_for(&app->chosen.keys, app->pad_in_use, first, last, meaning);
    size_t used = strlen(line);
    if (hint.label[0])
        snprintf(line + used, KEYS_SIZE - used, "%s%s: %s", used ? "  ·  " : "", hint.label,
                 meaning);
}

static void add_key(const shell *app, char line[KEYS_SIZE], action act, const char *meaning) {
    add_keys(app, line, act, act, meaning);
}

static caption caption_of(const shell *app) {
    const karst_kit *kit = kit_of(app);
    caption words = {0};
    karst_box box;
    if (kit->previewing) {
        describe_box(&words, "Paste", preview_box(app));
        add_key(app, words.keys[0], ACTION_PLACE, "paste");
        add_key(app, words.keys[0], ACTION_BREAK, "cancel");
        add_key(app, words.keys[0], ACTION_PICK, "mirror");
        add_keys(app, words.keys[1], ACTION_PREVIOUS_SLOT, ACTION_NEXT_SLOT, "turn");
        add_keys(app, words.keys[1], ACTION_BRUSH_SMALLER, ACTION_BRUSH_LARGER, "lower, raise");
        return words;
    }
    if (karst_kit_selection(kit, &box, NULL))
        describe_box(&words, "Selection", box);
    else if (kit->wand)
        strcpy(words.title, "Selection wand");
    if (kit->wand) {
        add_key(app, words.keys[0], ACTION_BREAK, "first corner");
        add_key(app, words.keys[0], ACTION_PLACE, "second corner");
        add_key(app, words.keys[1], ACTION_PICK, "clear");
        add_key(app, words.keys[1], ACTION_WAND, "put away");
    }
    return words;
}

void workshop_draw_hud(const shell *app) {
    const pen *draw = &app->draw;
    const pen_style strong = {.align = PEN_CENTRE, .bold = true};
    const pen_style faint = {SMALL_TEXT_SIZE, FAINT_INK, PEN_CENTRE, false};
    caption words = caption_of(app);
    if (!words.title[0])
        return;
    int key_lines = (words.keys[0][0] != '\0') + (words.keys[1][0] != '\0');
    int width = pen_width(draw, words.title, strong);
    for (int i = 0; i < 2; i++)
        width = (int)fmax(width, pen_width(draw, words.keys[i], faint));
    width += 2 * pen_pixels(draw, MARGIN);
    canvas_rect panel = {draw->width - width - pen_pixels(draw, MARGIN), pen_pixels(draw, MARGIN),
                         width, pen_pixels(draw, (1 + key_lines) * LINE_HEIGHT + MARGIN)};
    canvas_box(draw->flat, panel, pen_pixels(draw, RADIUS), 0, PANEL);
    canvas_rect rest = pen_inset(draw, panel, 0, MARGIN / 2.0);
    pen_write(draw, pen_cut_top(draw, &rest, LINE_HEIGHT), words.title, strong);
    for (int i = 0; i < 2; i++)
        if (words.keys[i][0])
            pen_write(draw, pen_cut_top(draw, &rest, LINE_HEIGHT), words.keys[i], faint);
}
