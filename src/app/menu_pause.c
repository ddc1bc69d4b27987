#include "app/menu.h"
#include "app/menus.h"

enum { WIDTH = 260, BUTTON_COUNT = 4 };

static bool next_button(ui *page, canvas_rect *room, const char *label, ui_tone tone) {
    canvas_rect place = pen_cut_top(page->draw, room, ROW_HEIGHT);
    pen_cut_top(page->draw, room, GAP);
    return ui_button(page, place, label, tone);
}

static void lay_out(shell *app, menu *self) {
    ui *page = &self->page;
    if (page->event && shell_pressed(app, ACTION_PAUSE, page->event)) {
        ui_take(page);
        shell_pop(app);
    }
    canvas_rect room =
        menu_panel(&app->draw, WIDTH, BUTTON_COUNT * (ROW_HEIGHT + GAP) - GAP, "Paused");
    if (next_button(page, &room, "Resume", UI_PRIMARY))
        shell_pop(app);
    if (next_button(page, &room, "Settings", UI_PLAIN))
        menu_settings_open(app);
    if (next_button(page, &room, "Title screen", UI_PLAIN) && shell_close_world(app))
        title_open(app);
    if (next_button(page, &room, "Quit", UI_PLAIN))
        shell_quit(app);
}

void menu_pause_open(shell *app) {
    static const menu_def def = {lay_out, .size = sizeof(menu)};
    menu_open(app, &def);
}
