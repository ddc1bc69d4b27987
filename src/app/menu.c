#include "app/menu.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "app/screen_keyboard.h"
#include "app/worlds.h"
#include "ui/artwork.h"

static bool run_pass(shell *app, menu *self, const input_event *event) {
    ui_begin(&self->page, &app->pen, event);
    self->def->lay_out(app, self);
    return ui_end(&self->page);
}

/* A menu that opens from another knows where the pointer is, and whether it is in use. */
static bool take_event(shell *app, void *context, const input_event *event) {
    menu *self = context;
    bool taken = run_pass(app, self, event);
    if (shell_top(app) && shell_top(app)->event == take_event) {
        menu *top = app->screens[app->screen_count - 1].self;
        top->page.pointer = self->page.pointer;
        top->page.pointing = self->page.pointing;
    }
    return taken;
}

static void draw(shell *app, void *context, double seconds) {
    (void)seconds;
    menu *self = context;
    if (shell_top(app) != &self->screen) { /* nothing under a dialog is lit */
        self->page.pointer = (input_point){-1, -1};
        self->page.pointing = true;
    } else if (app->pad_in_use) {
        self->page.pointing = false;
    }
    if (!app->session && !self->screen.overlays)
        artwork_draw_land(&app->pen);
    run_pass(app, self, NULL);
}

static void release(void *context) {
    menu *self = context;
    if (self->def->release)
        self->def->release(self);
    free(self);
}

void *menu_open(shell *app, const menu_def *def) {
    menu *self = app->screen_count < SCREEN_LIMIT ? calloc(1, def->size) : NULL;
    if (!self) {
        shell_warn(app, &(karst_error){KARST_ERROR_MEMORY, "there is no room for another menu"});
        return NULL;
    }
    *self = (menu){def,
                   {take_event, draw, release, .pauses = !def->lets_time_pass, .types = def->types},
                   {.pointer = input_pointer(), .pointing = !app->pad_in_use}};
    shell_push(app, &self->screen, self);
    return self;
}

bool menu_is_open(const shell *app, const menu_def *def) {
    for (int i = 0; i < app->screen_count; i++)
        if (app->screens[i].def->event == take_event && ((menu *)app->screens[i].self)->def == def)
            return true;
    return false;
}

canvas_rect menu_panel(const pen *draw, double width, double height, const char *heading) {
    canvas_rect panel =
        pen_centre(draw, width + 2 * MENU_PADDING, height + 2 * MENU_PADDING + MENU_HEADING_HEIGHT);
    pen_veil(draw);
    pen_panel(draw, panel);
    canvas_rect inside = pen_inset(draw, panel, MENU_PADDING, MENU_PADDING);
    canvas_rect top = pen_cut_top(draw, &inside, MENU_HEADING_HEIGHT);
    pen_cut_bottom(draw, &top, MENU_HEADING_HEIGHT - HEADING_SIZE - 4);
    pen_write(draw, top, heading, (pen_style){.size = HEADING_SIZE, .bold = true});
    return inside;
}

void menu_show_work(shell *app, menu *self, const char *heading) {
    enum { WIDTH = 440, BAR_HEIGHT = 8 };
    const pen *draw = &app->pen;
    ui_take_nav(&self->page, INPUT_NAV_BACK);
    canvas_rect bar = menu_panel(draw, WIDTH, BAR_HEIGHT, heading);
    canvas_box(draw->flat, bar, bar.height / 2, 0, WELL);
    bar.x += (int)((1 - cos(app->now * 3)) / 2 * bar.width * 3 / 4);
    bar.width /= 4;
    canvas_box(draw->flat, bar, bar.height / 2, 0, ACCENT);
    shell_redraw_in(app, 1.0 / 30);
}

bool menu_field(shell *app, menu *self, canvas_rect rect, ui_field *field, const char *prompt) {
    ui_field_news news = ui_text_field(&self->page, rect, field, prompt);
    if (news == UI_FIELD_WANTS_KEYS)
        screen_keyboard_open(app, field);
    return news == UI_FIELD_ENTERED;
}

void menu_write_fault(const pen *draw, canvas_rect rect, const karst_error *fault) {
    if (!fault->code)
        return;
    karst_error shown = *fault;
    file_path folder;
    char *found = worlds_folder(&folder, NULL) ? strstr(shown.message, folder.text) : NULL;
    if (found && found[strlen(folder.text)] == '/') {
        const char *rest = found + strlen(folder.text) + 1;
        memmove(found, rest, strlen(rest) + 1);
    }
    char *advice = strrchr(shown.message, ';');
    if (advice && strstr(advice, "`karst "))
        *advice = '\0';
    if (found != shown.message)
        shown.message[0] = (char)toupper((unsigned char)shown.message[0]);
    pen_paragraph(draw, rect, shown.message,
                  (pen_style){.size = SMALL_TEXT_SIZE, .color = WARNING_INK});
}

menu_label menu_word(const char *word) {
    menu_label label = {0};
    for (size_t i = 0; word[i] && i + 1 < sizeof label.text; i++)
        label.text[i] = (char)(word[i] == '_' ? ' '
                               : i            ? word[i]
                                              : toupper((unsigned char)word[i]));
    return label;
}
