/* The dialogs that rename and delete a world. */
#include "app/menu.h"
#include "app/menus.h"
#include "app/world_names.h"

enum { WIDTH = 400, FAULT_HEIGHT = 44 };

typedef struct dialog {
    menu base;
    world_list *list;
    listed_world world; /* a copy, whose picture is not to be used */
    ui_field name;
    karst_error fault;
} dialog;

/* Cancel comes first, so that it has the focus where there is no field. */
static bool run_buttons(shell *app, dialog *self, canvas_rect room, const char *verb,
                        ui_tone tone) {
    const pen *draw = &app->pen;
    canvas_rect row = pen_cut_bottom(draw, &room, ROW_HEIGHT);
    pen_cut_top(draw, &room, 4);
    menu_write_fault(draw, room, &self->fault);
    if (ui_button(&self->base.page, pen_column(draw, row, 0, 2), "Cancel", UI_PLAIN))
        shell_pop(app);
    return ui_button(&self->base.page, pen_column(draw, row, 1, 2), verb, tone);
}

static void finish(shell *app, dialog *self) {
    karst_error failure;
    shell_pop(app);
    if (!world_list_read(self->list, &failure))
        shell_warn(app, &failure);
}

static void lay_out_rename(shell *app, menu *base) {
    dialog *self = (dialog *)base;
    const pen *draw = &app->pen;
    canvas_rect room = menu_panel(draw, WIDTH, 2 * ROW_HEIGHT + FAULT_HEIGHT, "Rename world");
    bool entered = menu_field(app, base, pen_cut_top(draw, &room, ROW_HEIGHT), &self->name, "Name");
    if ((run_buttons(app, self, room, "Rename", UI_PRIMARY) || entered) &&
        world_rename(&self->world, self->name.line.bytes, &self->fault))
        finish(app, self);
}

static void lay_out_delete(shell *app, menu *base) {
    dialog *self = (dialog *)base;
    const pen *draw = &app->pen;
    canvas_rect room =
        menu_panel(draw, WIDTH, 2 * LINE_HEIGHT + ROW_HEIGHT + FAULT_HEIGHT, "Delete this world?");
    pen_write(draw, pen_cut_top(draw, &room, LINE_HEIGHT),
              self->world.elsewhere ? self->world.path.text : self->world.name,
              (pen_style){.bold = true});
    pen_write(draw, pen_cut_top(draw, &room, LINE_HEIGHT),
              "All that was built in it will be lost for good.", (pen_style){.color = FAINT_INK});
    if (run_buttons(app, self, room, "Delete", UI_DANGEROUS) &&
        karst_save_delete(NULL, self->world.path.text, &self->fault))
        finish(app, self);
}

static void open_dialog(shell *app, const menu_def *def, world_list *list, size_t index) {
    dialog *self = menu_open(app, def);
    if (!self)
        return;
    self->list = list;
    self->world = list->worlds[index];
    editor_set(&self->name.line, self->world.name);
    editor_select_all(&self->name.line);
}

void menu_rename_open(shell *app, world_list *list, size_t index) {
    static const menu_def def = {lay_out_rename, .size = sizeof(dialog), .types = true};
    open_dialog(app, &def, list, index);
}

void menu_delete_open(shell *app, world_list *list, size_t index) {
    static const menu_def def = {lay_out_delete, .size = sizeof(dialog)};
    open_dialog(app, &def, list, index);
}
