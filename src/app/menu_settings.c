/* The settings screen: a tab for each section of the table of settings, and one for the keys. */
#include <string.h>

#include "app/menu.h"
#include "app/menus.h"
#include "common/numbers.h"

enum { WIDTH = 680, HEIGHT = 356, TAB_WIDTH = 120, ROW_STEP = ROW_HEIGHT + 2, DONE_WIDTH = 120 };
enum { STEP_LIMIT = 128, KEYS_TAB = SETTING_COUNT };

typedef struct settings_menu {
    menu base;
    int tab; /* the first setting of its section, or KEYS_TAB */
    ui_scroll scroll;
    ui_field path;
} settings_menu;

static bool starts_tab(int id) {
    return id == 0 || id == KEYS_TAB ||
           strcmp(SETTING_DEFS[id].section, SETTING_DEFS[id - 1].section) != 0;
}

static int neighbour_tab(int tab, int way) {
    do
        tab = (tab + way + KEYS_TAB + 1) % (KEYS_TAB + 1);
    while (!starts_tab(tab));
    return tab;
}

static void run_tabs(settings_menu *self, canvas_rect room) {
    ui *page = &self->base.page;
    int before = self->tab;
    int way = ui_take_nav(page, INPUT_NAV_NEXT) - ui_take_nav(page, INPUT_NAV_PREVIOUS);
    if (way)
        self->tab = neighbour_tab(self->tab, way);
    for (int tab = 0; tab <= KEYS_TAB; tab++) {
        if (!starts_tab(tab))
            continue;
        if (way && tab == self->tab)
            ui_focus_next(page);
        canvas_rect place = pen_inset(page->draw, pen_cut_top(page->draw, &room, ROW_STEP), 0, 1);
        if (ui_tab(page, place,
                   menu_word(tab == KEYS_TAB ? "keys" : SETTING_DEFS[tab].section).text,
                   tab == self->tab))
            self->tab = tab;
    }
    if (self->tab != before)
        self->scroll.offset = 0;
}

static menu_label value_label(const settings *chosen, setting_id id) {
    const setting_def *def = &SETTING_DEFS[id];
    menu_label label = menu_word(settings_format(chosen, id).text);
    if (def->unit && (chosen->value[id] || !def->zero))
        strncat(label.text, def->unit, sizeof label.text - strlen(label.text) - 1);
    return label;
}

/* Fills in the values that a slider stops at, and returns the index of the last. */
static int list_stops(const settings *chosen, setting_id id, int stops[STEP_LIMIT]) {
    settings trial = *chosen;
    settings_set(&trial, id, 0);
    int last = 0;
    for (stops[0] = trial.value[id]; last + 1 < STEP_LIMIT; stops[++last] = trial.value[id]) {
        trial.value[id] = settings_step(&trial, id, 1);
        if (trial.value[id] == stops[last])
            break;
    }
    return last;
}

static void run_slider(ui *page, ui_row row, settings *chosen, setting_id id) {
    int stops[STEP_LIMIT], last = list_stops(chosen, id, stops), at = 0;
    while (at < last && stops[at] < chosen->value[id])
        at++;
    if (ui_slider(page, row, &at, last, value_label(chosen, id).text))
        settings_set(chosen, id, stops[at]);
}

static void run_choice(ui *page, ui_row row, settings *chosen, setting_id id) {
    enum { BACK, STAY, FORWARD, WAY_COUNT };
    int way = STAY;
    if (ui_choice(page, row, &way, WAY_COUNT, value_label(chosen, id).text))
        settings_set(chosen, id, settings_step(chosen, id, way - STAY));
}

/* A path is taken up once it is whole: on Enter, or when the focus leaves it. */
static void run_path(shell *app, settings_menu *self, ui_row row, setting_id id) {
    ui *page = &self->base.page;
    const input_event *drop = ui_peek(page, INPUT_DROP);
    if (drop) {
        editor_set(&self->path.line, drop->text);
        ui_take(page);
    }
    bool focused = page->focus.id == page->count;
    if (ui_points_at(page, row.rect) || (focused && !page->pointing))
        page->hint = row.hint;
    canvas_rect place = pen_inset(&app->pen, ui_label(page, row), 0, 4);
    if (menu_field(app, &self->base, place, &self->path, "Type a path, or drop a file") || drop ||
        !focused)
        settings_parse(&app->chosen, id, self->path.line.bytes, NULL);
}

static void run_setting(shell *app, settings_menu *self, canvas_rect place, setting_id id) {
    const setting_def *def = &SETTING_DEFS[id];
    ui *page = &self->base.page;
    ui_row row = {place, def->label, def->help};
    bool on = app->chosen.value[id];
    if (def->type == SETTING_PATH)
        run_path(app, self, row, id);
    else if (def->type == SETTING_CHOICE || id == SETTING_INTERFACE_SCALE)
        run_choice(page, row, &app->chosen, id); /* a slider would move from under the pointer */
    else if (def->type == SETTING_NUMBER)
        run_slider(page, row, &app->chosen, id);
    else if (ui_toggle(page, row, &on))
        settings_set(&app->chosen, id, on);
}

static void run_binding(shell *app, ui *page, canvas_rect place, action act, bool on_pad) {
    binding *bound = &app->chosen.keys.of[act];
    const pen_style style = {SMALL_TEXT_SIZE, .align = PEN_CENTRE};
    canvas_rect inside = pen_inset(&app->pen, place, 4, 0);
    binding_text name = binding_name(bound, on_pad, CHORD_LIMIT);
    if (canvas_shows(app->pen.flat, place) && pen_width(&app->pen, name.text, style) > inside.width)
        name = binding_name(bound, on_pad, 1);
    ui_state state = ui_control(page, place);
    ui_face(page, place, state, BUTTON_FACE);
    pen_write(&app->pen, inside, name.text[0] ? name.text : "–", style);
    if (state.activated)
        menu_binding_open(app, act, on_pad);
    if (!state.lit || act == ACTION_PAUSE) /* without which there is no way back here */
        return;
    page->hint = app->pad_in_use ? "A changes it, and X clears it"
                                 : "Click to change it; right click or Delete clears it";
    if (ui_take_clearing(page))
        binding_clear(bound, on_pad);
}

static void run_keys(shell *app, settings_menu *self, canvas_rect view) {
    static const char *const devices[] = {"Keyboard", "Gamepad"};
    const pen *draw = &app->pen;
    ui *page = &self->base.page;
    canvas_rect heads =
        ui_label(page, (ui_row){pen_cut_top(draw, &view, LINE_HEIGHT + 4), "", NULL});
    for (int device = 0; device < 2; device++)
        pen_write(draw, pen_column(draw, heads, device, 2), devices[device],
                  (pen_style){SMALL_TEXT_SIZE, FAINT_INK, .align = PEN_CENTRE});
    canvas_rect room =
        ui_scroll_begin(page, &self->scroll, view, (ACTION_COUNT + 1) * pen_pixels(draw, ROW_STEP));
    for (action act = 0; act < ACTION_COUNT; act++) {
        ui_row row = {pen_cut_top(draw, &room, ROW_STEP), ACTIONS[act].label, NULL};
        canvas_rect place = pen_inset(draw, ui_label(page, row), 0, 3);
        for (int device = 0; device < 2; device++)
            run_binding(app, page, pen_column(draw, place, device, 2), act, device);
    }
    canvas_rect last = pen_inset(draw, ui_label(page, (ui_row){room, "", NULL}), 0, 3);
    if (ui_button(page, last, "Reset to the key map", UI_PLAIN))
        settings_set(&app->chosen, SETTING_KEY_MAP, app->chosen.value[SETTING_KEY_MAP]);
    ui_scroll_end(page);
}

static void run_section(shell *app, settings_menu *self, canvas_rect view) {
    const pen *draw = &app->pen;
    int end = neighbour_tab(self->tab, 1);
    canvas_rect room = ui_scroll_begin(&self->base.page, &self->scroll, view,
                                       (end - self->tab) * pen_pixels(draw, ROW_STEP));
    for (int id = self->tab; id < end; id++)
        run_setting(app, self, pen_inset(draw, pen_cut_top(draw, &room, ROW_STEP), 0, 1),
                    (setting_id)id);
    ui_scroll_end(&self->base.page);
}

static void write_hint(const pen *draw, canvas_rect place, const char *hint) {
    const pen_style style = {.size = SMALL_TEXT_SIZE, .color = FAINT_INK};
    int height = min_i32(pen_measure(draw, place.width, hint, style).height,
                         place.height + pen_pixels(draw, 2));
    pen_paragraph(
        draw, (canvas_rect){place.x, place.y + (place.height - height) / 2, place.width, height},
        hint, style);
}

static void lay_out(shell *app, menu *base) {
    settings_menu *self = (settings_menu *)base;
    const pen *draw = &app->pen;
    canvas_rect room = menu_panel(draw, WIDTH, HEIGHT, "Settings");
    canvas_rect footer = pen_cut_bottom(draw, &room, ROW_HEIGHT);
    pen_cut_bottom(draw, &room, GAP);
    run_tabs(self, pen_cut_left(draw, &room, TAB_WIDTH));
    pen_cut_left(draw, &room, GAP);
    if (self->tab == KEYS_TAB)
        run_keys(app, self, room);
    else
        run_section(app, self, room);
    if (ui_button(&base->page, pen_cut_right(draw, &footer, DONE_WIDTH), "Done", UI_PRIMARY) ||
        ui_take_nav(&base->page, INPUT_NAV_BACK)) {
        settings_parse(&app->chosen, SETTING_TEXTURES, self->path.line.bytes, NULL);
        shell_pop(app);
    }
    pen_cut_right(draw, &footer, GAP);
    write_hint(draw, footer, base->page.hint ? base->page.hint : "Changes apply at once");
}

void menu_settings_open(shell *app) {
    static const menu_def def = {lay_out, .size = sizeof(settings_menu), .types = true};
    settings_menu *self = menu_open(app, &def);
    if (self)
        editor_set(&self->path.line, app->chosen.textures.text);
}
