/* Every block, to put in the hotbar. */
#include <string.h>

#include "app/inventory_hand.h"
#include "app/menus.h"
#include "app/session.h"
#include "common/numbers.h"
#include "ui/hotbar.h"

enum { WIDTH = 800, HEIGHT = 540, TAB_WIDTH = 120, TAB_HEIGHT = 32, CELL_SIZE = 48 };
enum { HEADING_HEIGHT = 28 };
enum { CHART_COLUMNS = 18 }; /* for every state: the base pack's colours come in runs of nine */

typedef struct inventory {
    menu base;
    int group;
    ui_field search;
    char searched[EDITOR_CAPACITY];
    ui_scroll tabs, grid;
    inventory_hand hand;
    catalogue stock;
} inventory;

static void refresh(inventory *self) {
    memcpy(self->searched, self->search.line.bytes, sizeof self->searched);
    catalogue_find(&self->stock, self->group, self->searched);
    self->grid.offset = 0;
}

static void show_group(inventory *self, int group) {
    self->group = group;
    editor_set(&self->search.line, "");
    refresh(self);
}

typedef struct section {
    const pack_group *group;
    size_t first, end;
    int columns, side, height;
} section;

static section section_at(const pen *draw, const catalogue *stock, size_t first, int width) {
    const pack_set *packs = stock->source.packs;
    size_t group = pack_block_group(packs, stock->found[first]);
    section part = {&stock->groups[group], first, .end = first};
    while (part.end < stock->found_count &&
           pack_block_group(packs, stock->found[part.end]) == group)
        part.end++;
    part.columns =
        part.group->every_state ? CHART_COLUMNS : max_i32(width / pen_pixels(draw, CELL_SIZE), 1);
    part.side = width / part.columns;
    int rows = ((int)(part.end - first) + part.columns - 1) / part.columns;
    part.height = pen_pixels(draw, HEADING_HEIGHT) + rows * part.side;
    return part;
}

static void run_section(shell *app, inventory *self, section part, canvas_rect room) {
    const pen *draw = &app->pen;
    pen_write(draw, pen_inset(draw, pen_cut_top(draw, &room, HEADING_HEIGHT), 4, 0),
              part.group->title, (pen_style){SMALL_TEXT_SIZE, FAINT_INK, .bold = true});
    for (int i = 0; i < (int)(part.end - part.first); i++) {
        karst_block block = self->stock.found[part.first + (size_t)i];
        canvas_rect cell = {room.x + i % part.columns * part.side,
                            room.y + i / part.columns * part.side, part.side, part.side};
        inventory_hand_cell(&self->hand, cell, block);
    }
}

static void run_grid(shell *app, inventory *self, canvas_rect view) {
    const pen *draw = &app->pen;
    const catalogue *stock = &self->stock;
    int height = 0;
    for (section part = {0}; part.end < stock->found_count; height += part.height)
        part = section_at(draw, stock, part.end, view.width);
    canvas_rect room = ui_scroll_begin(&self->base.page, &self->grid, view, height);
    for (section part = {0}; part.end < stock->found_count; room.y += part.height) {
        part = section_at(draw, stock, part.end, view.width);
        run_section(app, self, part, room);
    }
    ui_scroll_end(&self->base.page);
    if (!stock->found_count)
        pen_write(draw, view, "No block matches",
                  (pen_style){.color = FAINT_INK, .align = PEN_CENTRE});
}

static bool has_tab(const inventory *self, int group) {
    return group == CATALOGUE_ALL || self->stock.stocked[group];
}

static void run_tabs(inventory *self, canvas_rect view) {
    ui *page = &self->base.page;
    int count = (int)self->stock.group_count, shown = 1;
    for (int group = 0; group < count; group++)
        shown += has_tab(self, group);
    int step = clamp_i32(view.height / shown, pen_pixels(page->draw, LINE_HEIGHT + 2),
                         pen_pixels(page->draw, TAB_HEIGHT));
    canvas_rect place = ui_scroll_begin(page, &self->tabs, view, shown * step);
    place.height = step;
    for (int group = CATALOGUE_ALL; group < count; group++) {
        if (!has_tab(self, group))
            continue;
        if (ui_tab(page, place, group == CATALOGUE_ALL ? "All" : self->stock.groups[group].title,
                   group == self->group && !self->searched[0]))
            show_group(self, group);
        place.y += step;
    }
    ui_scroll_end(page);
}

/* Returns whether it has changed the group. */
static bool turn_page(inventory *self) {
    ui *page = &self->base.page;
    int way = ui_take_nav(page, INPUT_NAV_NEXT) - ui_take_nav(page, INPUT_NAV_PREVIOUS);
    if (!way)
        return false;
    int count = (int)self->stock.group_count + 1, group = self->group;
    do
        group = (group + 1 + way + count) % count - 1;
    while (!has_tab(self, group));
    show_group(self, group);
    return true;
}

/* Typing anywhere searches. Enter takes the first block that was found. */
static void run_search(shell *app, inventory *self, canvas_rect place) {
    ui *page = &self->base.page;
    const input_event *press = ui_peek(page, INPUT_PRESS);
    bool edits = press && (press->key == INPUT_KEY_BACKSPACE ||
                           (press->letter && press->modifiers & INPUT_CTRL));
    if (edits || ui_peek(page, INPUT_TEXT)) {
        ui_focus_next(page);
        page->pointing = false;
    }
    bool entered = menu_field(app, &self->base, place, &self->search, "Type to search");
    if (strcmp(self->searched, self->search.line.bytes) != 0)
        refresh(self);
    if (entered && self->searched[0] && self->stock.found_count)
        inventory_hand_take(&self->hand, self->stock.found[0]);
}

/* If the inventory's key is a letter, it types while the search has the focus. */
static bool closes(const shell *app, const ui *page) {
    const input_event *event = page->event;
    return event && shell_pressed(app, ACTION_INVENTORY, event) &&
           !(event->letter && page->focus.id == 0);
}

static const char *advice(const shell *app) {
    return app->pad_in_use ? "A takes · X clears · triggers: slot · bumpers: group"
                           : "Click a block, drag it to a slot, or point at it and press 1–9";
}

static void lay_out(shell *app, menu *base) {
    inventory *self = (inventory *)base;
    ui *page = &base->page;
    const pen *draw = &app->pen;
    pen above = *draw;
    above.height = hotbar_place(draw).y;
    if (closes(app, page)) {
        ui_take(page);
        shell_pop(app);
    }
    inventory_hand_begin(&self->hand);
    canvas_rect room = pen_centre(&above, WIDTH, HEIGHT);
    pen_veil(draw);
    pen_panel(draw, room);
    room = pen_inset(draw, room, MARGIN, MARGIN);
    canvas_rect tabs = pen_cut_left(draw, &room, TAB_WIDTH);
    pen_cut_left(draw, &room, MARGIN);
    pen_write(draw, pen_cut_bottom(draw, &room, LINE_HEIGHT), advice(app),
              (pen_style){SMALL_TEXT_SIZE - 1, FAINT_INK, .align = PEN_CENTRE});
    run_search(app, self, pen_cut_top(draw, &room, ROW_HEIGHT));
    if (turn_page(self))
        ui_focus_next(page);
    run_grid(app, self, pen_inset(draw, room, 0, 4));
    run_tabs(self, tabs);
    inventory_hand_end(&self->hand);
}

void inventory_open(shell *app) {
    static const menu_def def = {lay_out, .size = sizeof(inventory), .types = true,
                                 .lets_time_pass = true};
    inventory *self = menu_open(app, &def);
    if (!self)
        return;
    self->hand = (inventory_hand){app, &self->base.page, .stock = &self->stock};
    self->base.page.focus.id = 1; /* the first block */
    catalogue_fill(&self->stock, app->session->hud.icons);
    show_group(self, CATALOGUE_ALL);
}
