/* The open console: its scrollback, its field, the hints under that and the completions over it. */
#pragma once

#include "ui/console_log.h"
#include "ui/console_prompt.h"
#include "ui/icon.h"

typedef struct console_view {
    ui page;
    console_prompt prompt;
    console_log log;
    size_t scrolled; /* lines that are hidden below */
    int height;      /* of the panel, as last drawn */
    icon_source icons;
} console_view;

/* Where the console and its lingering lines go, with `bottom` as their lowest y. */
canvas_rect console_room(const pen *draw, int bottom);
/* A pass of the page: it takes typing, Tab, scrolling and clicks. */
ui_field_news console_view_lay_out(console_view *view, canvas_rect room);
