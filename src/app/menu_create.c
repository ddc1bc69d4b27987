/* The form for a new world. */
#include <string.h>

#include "app/menu.h"
#include "app/menus.h"
#include "app/packs.h"
#include "app/world_names.h"
#include "common/numbers.h"

enum { WIDTH = 460, ROW_STEP = ROW_HEIGHT + 4, FAULT_HEIGHT = 44, MOST_ROWS = 9 };
enum { FIXED_ROWS = 3 };

typedef struct form {
    menu base;
    ui_field name, seed;
    karst_pack_list installed;
    bool wanted[KARST_PACK_LIMIT];
    karst_pack_list terrains; /* of the wanted packs */
    int terrain;
    ui_scroll scroll;
    karst_error fault;
} form;

/* The command line's packs come too. */
static bool gather_packs(const shell *app, form *self, options *given) {
    *given = *app->given;
    given->terrain_option_count = 0;
    for (size_t i = 0; i < self->installed.count; i++) {
        if (self->wanted[i] && given->pack_count == PACK_OPTION_LIMIT)
            return karst_fail(&self->fault, KARST_ERROR_INVALID,
                              "a new world may have at most %d packs", PACK_OPTION_LIMIT);
        if (self->wanted[i])
            given->packs[given->pack_count++] = self->installed.names[i];
    }
    return true;
}

static bool list_terrains(const shell *app, form *self) {
    options given;
    self->fault.code = KARST_OK;
    pack_set *packs =
        gather_packs(app, self, &given) ? packs_load(&given, &(pack_roll){0}, &self->fault) : NULL;
    if (!packs)
        return false;
    karst_pack_list found = packs_list_terrains(packs);
    int chosen = 0;
    for (size_t i = 0; i < found.count; i++)
        if (strcmp(found.names[i], self->terrains.names[self->terrain]) == 0)
            chosen = (int)i;
    self->terrains = found;
    self->terrain = chosen;
    pack_destroy(packs);
    return true;
}

static void create(shell *app, form *self) {
    options given;
    file_path path;
    if (!gather_packs(app, self, &given) ||
        !world_place_new(self->name.line.bytes, &path, &self->fault))
        return;
    const char *seed = self->seed.line.bytes;
    given.seed = seed[strspn(seed, " ")] ? seed : NULL;
    given.terrain = self->terrains.names[self->terrain];
    shell_open_world(app, path.text, &given, &self->fault);
}

static ui_row next_row(const pen *draw, canvas_rect *room, const char *label) {
    return (ui_row){pen_inset(draw, pen_cut_top(draw, room, ROW_STEP), 0, 2), label, NULL};
}

static void run_packs(shell *app, form *self, canvas_rect room) {
    const pen *draw = &app->pen;
    ui_row heading = next_row(draw, &room, NULL);
    pen_write(draw, pen_inset(draw, heading.rect, MARGIN, 0), "Packs",
              (pen_style){.size = SMALL_TEXT_SIZE, .color = FAINT_INK, .bold = true});
    if (!self->installed.count)
        pen_write(draw, ui_label(&self->base.page, (ui_row){heading.rect, "", NULL}),
                  "None are installed", (pen_style){.size = SMALL_TEXT_SIZE, .color = FAINT_INK});
    for (size_t i = 0; i < self->installed.count; i++)
        if (ui_toggle(&self->base.page, next_row(draw, &room, self->installed.names[i]),
                      &self->wanted[i]) &&
            !list_terrains(app, self))
            self->wanted[i] = false;
}

/* Returns whether Enter was pressed in a field. */
static bool run_rows(shell *app, form *self, canvas_rect room) {
    const pen *draw = &app->pen;
    ui *page = &self->base.page;
    bool entered = menu_field(app, &self->base, ui_label(page, next_row(draw, &room, "Name")),
                              &self->name, "");
    entered |= menu_field(app, &self->base, ui_label(page, next_row(draw, &room, "Seed")),
                          &self->seed, "Random, or any text");
    ui_choice(page, next_row(draw, &room, "Terrain"), &self->terrain,
              max_i32((int)self->terrains.count, 1),
              menu_word(self->terrains.names[self->terrain]).text);
    run_packs(app, self, room);
    return entered;
}

static void lay_out(shell *app, menu *base) {
    form *self = (form *)base;
    const pen *draw = &app->pen;
    int rows = FIXED_ROWS + 1 + (int)self->installed.count;
    canvas_rect room = menu_panel(
        draw, WIDTH, min_i32(rows, MOST_ROWS) * (ROW_STEP + 1) + FAULT_HEIGHT + ROW_HEIGHT,
        "New world");
    canvas_rect buttons = pen_cut_bottom(draw, &room, ROW_HEIGHT);
    canvas_rect fault = pen_cut_bottom(draw, &room, FAULT_HEIGHT);
    bool entered =
        run_rows(app, self,
                 ui_scroll_begin(&base->page, &self->scroll, pen_inset(draw, room, -MARGIN, 0),
                                 rows * pen_pixels(draw, ROW_STEP)));
    ui_scroll_end(&base->page);
    menu_write_fault(draw, fault, &self->fault);
    if (ui_button(&base->page, pen_column(draw, buttons, 0, 2), "Cancel", UI_PLAIN))
        shell_pop(app);
    if (ui_button(&base->page, pen_column(draw, buttons, 1, 2), "Create", UI_PRIMARY) || entered)
        create(app, self);
}

void menu_create_open(shell *app) {
    static const menu_def def = {lay_out, .size = sizeof(form), .types = true};
    form *self = menu_open(app, &def);
    if (!self)
        return;
    editor_set(&self->name.line, world_free_name("New world").text);
    editor_select_all(&self->name.line);
    packs_list_others(app->given, &self->installed);
    list_terrains(app, self);
}
