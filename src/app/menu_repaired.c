/* Tells what a repair has made, and what it could not keep. */
#include "app/menu.h"
#include "app/menus.h"
#include "app/repairs.h"
#include "app/world_names.h"

enum { WIDTH = 480, MOST_LINES = 6 };

typedef struct report {
    menu base;
    file_path summary, lines[MOST_LINES];
    int line_count;
} report;

static void lay_out(shell *app, menu *base) {
    const report *self = (report *)base;
    const pen *draw = &app->pen;
    canvas_rect room =
        menu_panel(draw, WIDTH, (3 + self->line_count) * LINE_HEIGHT + MARGIN + ROW_HEIGHT,
                   "The copy is made");
    canvas_rect row = pen_cut_bottom(draw, &room, ROW_HEIGHT);
    pen_paragraph(draw, pen_cut_top(draw, &room, 3 * LINE_HEIGHT), self->summary.text,
                  (pen_style){0});
    for (int i = 0; i < self->line_count; i++)
        pen_write(draw, pen_cut_top(draw, &room, LINE_HEIGHT), self->lines[i].text,
                  (pen_style){.size = SMALL_TEXT_SIZE, .color = WARNING_INK});
    if (ui_button(&base->page, pen_column(draw, row, 1, 2), "Done", UI_PRIMARY))
        shell_pop(app);
}

void menu_repaired_open(shell *app, const file_path *copy, const karst_audit *audit) {
    static const menu_def def = {lay_out, .size = sizeof(report)};
    world_note_played(copy->text, NULL); /* without the note, the list is only in another order */
    report *self = menu_open(app, &def);
    if (!self)
        return;
    size_t losses = audit_count_losses(audit);
    path_format(&self->summary, NULL, "Continue now opens “%s”. %s", world_name_of(copy).text,
                losses ? "These are lost, and there the land is as it was generated:"
                       : "Nothing is lost.");
    for (size_t i = 0; i < audit->damage_count && self->line_count < MOST_LINES; i++)
        if (audit->damage[i].lost)
            self->lines[self->line_count++] = damage_describe(&audit->damage[i]);
    if (losses > MOST_LINES)
        path_format(&self->lines[MOST_LINES - 1], NULL,
                    "and %zu more, which `karst verify` lists for the old world",
                    losses - MOST_LINES + 1);
}
