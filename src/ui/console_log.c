#include "ui/console_log.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/numbers.h"
#include "ui/field.h"
#include "ui/symbols.h"

enum { INDENT = 18, TERM_WIDTH = 270, TERM_SIZE = 256, LINGER_SECONDS = 8 };

size_t console_log_add(console_log *log, const char *words, console_voice voice, editor_range flaw,
                       double time) {
    size_t count = 0;
    for (const char *rest = words; *rest; count++) {
        size_t length = strcspn(rest, "\n");
        console_line said = {strndup(rest, length), voice, flaw, time};
        if (said.words) {
            console_line *slot = &log->lines[log->added++ % CONSOLE_LOG_LIMIT];
            free(slot->words);
            *slot = said;
        }
        rest += length + (rest[length] == '\n');
    }
    return count;
}

void console_log_clear(console_log *log) {
    for (size_t i = 0; i < CONSOLE_LOG_LIMIT; i++)
        free(log->lines[i].words);
    memset(log, 0, sizeof *log);
}

size_t console_log_count(const console_log *log) {
    return log->added < CONSOLE_LOG_LIMIT ? log->added : CONSOLE_LOG_LIMIT;
}

static const console_line *line_back(const console_log *log, size_t steps) {
    return &log->lines[(log->added - 1 - steps) % CONSOLE_LOG_LIMIT];
}

const char *console_log_last(const console_log *log) {
    return line_back(log, 0)->words;
}

/* Answers line their columns up with spaces, which a proportional font would undo. */
typedef struct columns {
    char term[TERM_SIZE]; /* empty if there is only the rest */
    const char *rest;
    int term_x, rest_x;
} columns;

static columns split_columns(const pen *draw, const console_line *line, int width) {
    int indent = pen_pixels(draw, INDENT);
    columns split = {.rest = line->words, .term_x = indent, .rest_x = indent};
    const char *spaces = strstr(line->words, "  ");
    if (line->voice == CONSOLE_ANSWER && spaces && spaces > line->words &&
        spaces - line->words < TERM_SIZE) {
        snprintf(split.term, sizeof split.term, "%.*s", (int)(spaces - line->words), line->words);
        split.rest = spaces + strspn(spaces, " ");
        split.rest_x += min_i32(pen_pixels(draw, TERM_WIDTH), width * 2 / 5);
    }
    return split;
}

static canvas_rect measure(const pen *draw, const console_line *line, int width) {
    columns split = split_columns(draw, line, width);
    canvas_rect size = pen_measure(draw, width - split.rest_x, split.rest, (pen_style){0});
    int term_room = split.rest_x - split.term_x - pen_pixels(draw, GAP);
    size.width += split.rest_x;
    size.height = max_i32(max_i32(size.height, pen_pixels(draw, LINE_HEIGHT)),
                          pen_measure(draw, term_room, split.term, (pen_style){0}).height);
    return size;
}

console_page console_log_fit(const console_log *log, const pen *draw, canvas_rect room,
                             size_t skipped, size_t most) {
    console_page page = {0};
    for (; page.count < most && skipped + page.count < console_log_count(log); page.count++) {
        canvas_rect size = measure(draw, line_back(log, skipped + page.count), room.width);
        if (page.count > 0 && page.height + size.height > room.height)
            break;
        page.width = max_i32(page.width, size.width);
        page.height = min_i32(page.height + size.height, room.height);
    }
    return page;
}

static void draw_line(const pen *draw, const console_line *line, canvas_rect rect, double opacity) {
    const canvas_color colors[] = {
        [CONSOLE_TYPED] = FAINT_INK, [CONSOLE_ANSWER] = INK, [CONSOLE_ERROR] = WARNING_INK};
    columns split = split_columns(draw, line, rect.width);
    canvas_rect first_row = {rect.x + split.rest_x, rect.y, rect.width - split.rest_x,
                             pen_pixels(draw, LINE_HEIGHT)};
    if (line->voice == CONSOLE_TYPED) {
        symbol_draw(draw, SYMBOL_RIGHT,
                    (canvas_rect){rect.x, rect.y, pen_pixels(draw, INDENT - GAP), first_row.height},
                    canvas_fade(ACCENT, opacity));
        if (rect.height == first_row.height)
            ui_mark_flaw(draw, text_of(line->words, pen_pixels(draw, TEXT_SIZE)), line->flaw,
                         first_row, opacity);
    }
    pen_paragraph(draw,
                  (canvas_rect){rect.x + split.term_x, rect.y,
                                split.rest_x - split.term_x - pen_pixels(draw, GAP), rect.height},
                  split.term, (pen_style){.color = canvas_fade(ACCENT, opacity)});
    first_row.height = rect.height;
    pen_paragraph(draw, first_row, split.rest,
                  (pen_style){.color = canvas_fade(colors[line->voice], opacity)});
}

void console_log_draw(const console_log *log, const pen *draw, canvas_rect room, size_t skipped,
                      size_t count, double opacity) {
    for (size_t i = 0; i < count; i++) {
        const console_line *line = line_back(log, skipped + i);
        int height = min_i32(measure(draw, line, room.width).height, room.height);
        room.height -= height;
        draw_line(draw, line, (canvas_rect){room.x, room.y + room.height, room.width, height},
                  opacity);
    }
}

int console_log_draw_lingering(const console_log *log, const pen *draw, canvas_rect room,
                               double now) {
    size_t recent = 0;
    while (recent < CONSOLE_LINGERING_LIMIT && recent < console_log_count(log) &&
           now < line_back(log, recent)->time + LINGER_SECONDS)
        recent++;
    double opacity = recent ? clamp_f64(line_back(log, 0)->time + LINGER_SECONDS - now, 0, 1) : 0;
    if (canvas_fade(INK, opacity).a == 0)
        return 0;
    canvas_rect inside = pen_inset(draw, room, MARGIN, GAP);
    console_page page = console_log_fit(log, draw, inside, 0, recent);
    int spare = inside.height - page.height;
    canvas_rect panel = {.y = room.y + spare,
                         .width = room.width - inside.width + page.width,
                         .height = room.height - spare};
    panel.x = pen_pixels(draw, MARGIN);
    inside.x += panel.x - room.x;
    canvas_box(draw->flat, panel, pen_pixels(draw, RADIUS), 0, canvas_fade(PANEL, opacity));
    console_log_draw(log, draw, inside, 0, page.count, opacity);
    return panel.height;
}
