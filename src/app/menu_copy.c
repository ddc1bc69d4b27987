/* Duplicating and repairing a listed world, which go on beside the window. */

#include "app/menu.h"
#include "app/menus.h"
#include "app/repairs.h"
#include "app/world_names.h"
#include "platform/errand.h"

enum { WIDTH = 440, FAULT_HEIGHT = 56 };

typedef struct copier {
    menu base;
    world_list *list;
    bool repairs;
    errand *running;
    /* The errand's, while there is one. */
    const options *given;
    file_path from, to;
    karst_audit audit;
    karst_error fault;
    bool copied;
} copier;

static void copy(void *context) {
    copier *self = context;
    self->copied =
        self->repairs
            ? world_repair(&self->from, &self->to, self->given, &self->audit, &self->fault)
            : karst_save_copy(NULL, self->from.text, self->to.text, &self->fault);
}

static void finish(shell *app, copier *self) {
    karst_error failure;
    errand_finish(self->running);
    self->running = NULL;
    shell_pop(app);
    if (!self->copied) {
        shell_warn(app, &self->fault);
    } else if (self->repairs) {
        shell_pop(app); /* a fresh title has its focus on Continue */
        title_open(app);
        menu_repaired_open(app, &self->to, &self->audit);
    } else {
        shell_notify(app, "Copied to “%s”", world_name_of(&self->to).text);
        if (!world_list_read(self->list, &failure))
            shell_warn(app, &failure);
    }
}

static void start(shell *app, copier *self) {
    file_path name = world_name_of_copy(&self->from, self->repairs ? "repaired" : "copy");
    if (!world_place_new(name.text, &self->to, &self->fault) ||
        !(self->running = errand_start(copy, self, &self->fault)))
        finish(app, self);
}

static void lay_out_work(shell *app, copier *self) {
    menu_show_work(app, &self->base, self->repairs ? "Repairing…" : "Copying…");
    if (errand_is_done(self->running))
        finish(app, self);
}

static void lay_out_offer(shell *app, copier *self) {
    const pen *draw = &app->pen;
    ui *page = &self->base.page;
    canvas_rect room = menu_panel(draw, WIDTH, FAULT_HEIGHT + 2 * LINE_HEIGHT + MARGIN + ROW_HEIGHT,
                                  "Repair this world?");
    canvas_rect row = pen_cut_bottom(draw, &room, ROW_HEIGHT);
    menu_write_fault(draw, pen_cut_top(draw, &room, FAULT_HEIGHT), &self->fault);
    pen_paragraph(draw, room,
                  "All that can still be read goes into a copy, and this file stays as it is.",
                  (pen_style){0});
    if (ui_button(page, pen_column(draw, row, 1, 2), "Repair", UI_PRIMARY))
        start(app, self);
    else if (ui_button(page, pen_column(draw, row, 0, 2), "Cancel", UI_PLAIN))
        shell_pop(app);
}

static void lay_out(shell *app, menu *base) {
    copier *self = (copier *)base;
    if (self->running)
        lay_out_work(app, self);
    else
        lay_out_offer(app, self);
}

static void release(menu *base) {
    copier *self = (copier *)base;
    errand_finish(self->running);
    karst_free(self->audit.damage);
}

static copier *open_copier(shell *app, world_list *list, size_t index) {
    static const menu_def def = {lay_out, release, .size = sizeof(copier)};
    copier *self = menu_open(app, &def);
    if (self) {
        self->list = list;
        self->given = app->given;
        self->from = list->worlds[index].path;
    }
    return self;
}

void menu_duplicate_open(shell *app, world_list *list, size_t index) {
    copier *self = open_copier(app, list, index);
    if (self)
        start(app, self);
}

void menu_repair_open(shell *app, world_list *list, size_t index, const karst_error *fault) {
    copier *self = open_copier(app, list, index);
    if (self) {
        self->repairs = true;
        self->fault = *fault;
    }
}
