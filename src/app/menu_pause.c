/* The menu that stops play. */
#include "app/hints.h"
#include "app/menu.h"
#include "app/menus.h"
#include "app/session.h"

enum { WIDTH = 260, USUAL_BUTTONS = 4, WIDTH_FOR_HINTS = 1180 };

static bool next_button(ui *page, canvas_rect *room, const char *label, ui_tone tone) {
    canvas_rect place = pen_cut_top(page->draw, room, ROW_HEIGHT);
    pen_cut_top(page->draw, room, GAP);
    return ui_button(page, place, label, tone);
}

static void draw_hints(const shell *app) {
    hud_row rows[PLAY_HINT_LIMIT];
    if (app->pen.width >= pen_pixels(&app->pen, WIDTH_FOR_HINTS) && !app->session->panel_shown)
        widget_table(&app->pen, rows, hints_of_play(&app->chosen.keys, app->pad_in_use, rows), 1);
}

static void lay_out(shell *app, menu *self) {
    ui *page = &self->page;
    if (page->event && shell_pressed(app, ACTION_PAUSE, page->event)) {
        ui_take(page);
        shell_pop(app);
    }
    bool troubled = app->session->unsaved || app->session->damage.code;
    canvas_rect room = menu_panel(&app->pen, WIDTH,
                                  (USUAL_BUTTONS + troubled) * (ROW_HEIGHT + GAP) - GAP, "Paused");
    if (page->drawing)
        draw_hints(app);
    if (next_button(page, &room, "Resume", UI_PRIMARY))
        shell_pop(app);
    if (next_button(page, &room, "Settings", UI_PLAIN))
        menu_settings_open(app);
    if (next_button(page, &room, "Title screen", UI_PLAIN) && shell_close_world(app))
        title_open(app);
    if (next_button(page, &room, "Quit", UI_PLAIN))
        shell_quit(app);
    if (troubled && app->session &&
        next_button(page, &room,
                    app->session->unsaved ? "Not saved: make a copy" : "Damaged: repair a copy",
                    UI_DANGEROUS))
        menu_rescue_open(app);
}

void menu_pause_open(shell *app) {
    static const menu_def def = {lay_out, .size = sizeof(menu)};
    menu_open(app, &def);
}
