/* What all menus share: a screen whose one function both draws it and takes its events. */
#pragma once

#include "app/shell.h"
#include "ui/buttons.h"
#include "ui/field.h"

typedef struct menu menu;

typedef struct menu_def {
    void (*lay_out)(shell *app, menu *self);
    void (*release)(menu *self); /* what it owns besides itself; may be NULL */
    size_t size;                 /* of the struct that begins with the menu */
    bool types;                  /* as for a screen */
    bool lets_time_pass;
} menu_def;

struct menu {
    const menu_def *def;
    screen_def screen;
    ui page;
};

enum { MENU_PADDING = 20, MENU_HEADING_HEIGHT = 40 };

/* Pushes it, with the rest of its struct zeroed. NULL, after a warning, if it cannot be opened. */
void *menu_open(shell *app, const menu_def *def);
bool menu_is_open(const shell *app, const menu_def *def);

/* Dims what is behind, and draws a panel with a heading in the middle of the window. Sizes are in
 * points, and are those of the rectangle that it returns for the content, if that has room. */
canvas_rect menu_panel(const pen *draw, double width, double height, const char *heading);
/* The whole of a menu that waits for an errand, and cannot be left. */
void menu_show_work(shell *app, menu *self, const char *heading);
/* Returns whether Enter was pressed in it. It offers a gamepad the keyboard on the screen. */
bool menu_field(shell *app, menu *self, canvas_rect rect, ui_field *field, const char *prompt);
/* As a sentence, without folders or advice about commands. It draws nothing for KARST_OK. */
void menu_write_fault(const pen *draw, canvas_rect rect, const karst_error *fault);

typedef struct menu_label {
    char text[80];
} menu_label;

/* A word of a settings file or a pack, for people: "floating_isles" gives "Floating isles". */
menu_label menu_word(const char *word);
