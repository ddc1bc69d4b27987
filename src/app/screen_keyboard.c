#include "app/screen_keyboard.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ui/buttons.h"

enum { COLUMNS = 10, ROWS = 4, PAGE_COUNT = 4, KEY_HEIGHT = 32, KEY_GAP = 6, PANEL_WIDTH = 520 };

/* Each row is its keys, with a space after each. */
static const char *const pages[PAGE_COUNT][ROWS] = {
    {"1 2 3 4 5 6 7 8 9 0 ", "q w e r t y u i o p ", "a s d f g h j k l _ ",
     "z x c v b n m . - ~ "},
    {"1 2 3 4 5 6 7 8 9 0 ", "Q W E R T Y U I O P ", "A S D F G H J K L _ ",
     "Z X C V B N M . - ~ "},
    {"! ? @ # $ % ^ & * + ", "( ) [ ] { } < > = / ", ", . : ; ' \" ` | \\ _ ",
     "€ £ ¥ § ° ¿ ¡ × - ~ "},
    {"á à â ä ã å æ ç č ß ", "é è ê ë ě ę í ì î ï ", "ó ò ô ö õ ø ñ ł ř š ",
     "ú ù û ü ý ž ż ğ ş ą "},
};
static const char *const page_names[PAGE_COUNT] = {"abc", "ABC", "#+=", "àéö"};

typedef struct screen_keyboard {
    ui page;
    const ui_field *field;
    screen below;
    int shown;
} screen_keyboard;

static void send(shell *app, const screen_keyboard *board, input_event event) {
    board->below.def->event(app, board->below.self, &event);
}

static void type(shell *app, const screen_keyboard *board, const char *letter) {
    send(app, board, (input_event){.type = INPUT_TEXT, .text = letter});
}

/* The end of it, since that is where typing goes. */
static void draw_typed(const pen *draw, canvas_rect rect, const char *typed) {
    canvas_rect inside = pen_inset(draw, rect, MARGIN, 0);
    canvas_box(draw->flat, rect, pen_pixels(draw, RADIUS - 1), 0, WELL);
    text line = text_of(typed, pen_pixels(draw, TEXT_SIZE));
    int width = font_width(draw->letters, line);
    canvas_rect outer = canvas_narrow_clip(draw->flat, inside);
    font_draw(draw->letters, line, inside.x + (width > inside.width ? inside.width - width : 0),
              inside.y + inside.height / 2, INK);
    canvas_clip(draw->flat, outer);
}

static void lay_out_letters(shell *app, screen_keyboard *board, canvas_rect row, const char *keys) {
    for (int column = 0; column < COLUMNS; column++) {
        char letter[8];
        int length = (int)strcspn(keys, " ");
        snprintf(letter, sizeof letter, "%.*s", length, keys);
        keys += length + 1;
        if (ui_button(&board->page, pen_column(&app->pen, row, column, COLUMNS), letter, UI_PLAIN))
            type(app, board, letter);
    }
}

static void lay_out_commands(shell *app, screen_keyboard *board, canvas_rect row) {
    enum { COUNT = 5 };
    const pen *draw = &app->pen;
    ui *page = &board->page;
    int next = (board->shown + 1) % PAGE_COUNT;
    if (ui_button(page, pen_column(draw, row, 0, COUNT), page_names[next], UI_PLAIN) ||
        ui_take_nav(page, INPUT_NAV_NEXT))
        board->shown = next;
    if (ui_take_nav(page, INPUT_NAV_PREVIOUS))
        board->shown = (board->shown + PAGE_COUNT - 1) % PAGE_COUNT;
    if (ui_button(page, pen_column(draw, row, 1, COUNT), "Space (Y)", UI_PLAIN) ||
        ui_take_key(page, INPUT_PAD_Y))
        type(app, board, " ");
    if (ui_button(page, pen_column(draw, row, 2, COUNT), "Erase (X)", UI_PLAIN) ||
        ui_take_key(page, INPUT_PAD_X))
        send(app, board, (input_event){.type = INPUT_PRESS, .key = INPUT_KEY_BACKSPACE});
    bool done = ui_button(page, pen_column(draw, row, 3, COUNT), "Done (B)", UI_PLAIN) ||
                ui_take_nav(page, INPUT_NAV_BACK);
    bool enters = ui_button(page, pen_column(draw, row, 4, COUNT), "Enter", UI_PRIMARY) ||
                  ui_take_key(page, INPUT_PAD_START);
    if (done || enters)
        shell_pop(app);
    if (enters)
        send(app, board,
             (input_event){.type = INPUT_PRESS, .key = INPUT_KEY_ENTER, .nav = INPUT_NAV_ACCEPT});
}

static bool lay_out(shell *app, screen_keyboard *board, const input_event *event) {
    const pen *draw = &app->pen;
    canvas_rect rest =
        pen_centre(draw, PANEL_WIDTH, (ROWS + 2) * (KEY_HEIGHT + KEY_GAP) - KEY_GAP + 2 * MARGIN);
    rest.y = draw->height - pen_pixels(draw, MARGIN) - rest.height;
    ui_begin(&board->page, draw, event);
    pen_panel(draw, rest);
    rest = pen_inset(draw, rest, MARGIN, MARGIN);
    draw_typed(draw, pen_cut_top(draw, &rest, KEY_HEIGHT), board->field->line.bytes);
    for (int row = 0; row <= ROWS; row++) {
        pen_cut_top(draw, &rest, KEY_GAP);
        canvas_rect strip = pen_cut_top(draw, &rest, KEY_HEIGHT);
        if (row < ROWS)
            lay_out_letters(app, board, strip, pages[board->shown][row]);
        else
            lay_out_commands(app, board, strip);
    }
    return ui_end(&board->page);
}

/* A real keyboard takes over from it. */
static bool handle(shell *app, void *self, const input_event *event) {
    if (event->type != INPUT_PRESS || !input_key_on_keyboard(event->key) ||
        event->key > INPUT_KEY_SLASH)
        return lay_out(app, self, event);
    shell_pop(app);
    return true;
}

static void draw_keys(shell *app, void *self, double seconds) {
    (void)seconds;
    lay_out(app, self, NULL);
}

void screen_keyboard_open(shell *app, const ui_field *field) {
    static const screen_def def = {handle, draw_keys, free, .overlays = true, .types = true};
    screen_keyboard *board = calloc(1, sizeof *board);
    if (!board) {
        shell_warn(app, &(karst_error){KARST_ERROR_MEMORY, "out of memory"});
        return;
    }
    board->field = field;
    board->below = app->screens[app->screen_count - 1];
    shell_push(app, &def, board);
}
