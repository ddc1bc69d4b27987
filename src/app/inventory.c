/* Every block, to put in the hotbar. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/menu.h"
#include "app/menus.h"
#include "app/session.h"
#include "ui/catalogue.h"
#include "ui/hotbar.h"
#include "ui/numbers.h"

enum { WIDTH = 800, HEIGHT = 540, TAB_WIDTH = 120, TAB_HEIGHT = 32, CELL_SIZE = 48 };
enum { HEADING_HEIGHT = 28, DRAG_DISTANCE = 6, NO_SLOT = -1 };
enum { CHART_COLUMNS = 18 }; /* for every state: the base pack's colours come in runs of nine */

typedef struct inventory {
    menu base;
    int group;
    ui_field search;
    char searched[EDITOR_CAPACITY];
    ui_scroll tabs, grid;
    bool digit_used; /* the last key chose a slot, so what it types is to be dropped */
    struct {
        karst_block block;
        int slot; /* that it came from, or NO_SLOT */
        input_point start;
        bool moved;
    } drag;
    catalogue stock;
} inventory;

static const karst_player_state *player_of(const shell *app) {
    return karst_player_get(app->playing->played.player);
}

static void put(shell *app, int slot, karst_block block) {
    karst_player *player = app->playing->played.player;
    int selected = player_of(app)->slot;
    karst_player_select(player, slot);
    karst_player_hold(player, block);
    karst_player_select(player, selected);
}

/* A block that came from another slot changes places with the one that was here. */
static void move_to(shell *app, karst_block block, int from, int to) {
    if (from != NO_SLOT)
        put(app, from, to == NO_SLOT ? KARST_AIR : player_of(app)->hotbar[to]);
    if (to != NO_SLOT)
        put(app, to, block);
}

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

static void show_tooltip(inventory *self, canvas_rect place, karst_block block) {
    const char *title = pack_block_title(self->stock.source.packs, block);
    const karst_block_def *def = karst_blocks_def(self->stock.source.blocks, block);
    char name[KARST_BLOCK_NAME_LIMIT + 1] = "Its pack is missing",
                                       words[sizeof self->base.page.tip];
    if (title)
        catalogue_name(&self->stock, block, name);
    int light = larger(def->glow[0], larger(def->glow[1], def->glow[2]));
    int length = snprintf(words, sizeof words, "%.120s\n%.120s", title ? title : def->name, name);
    if (light)
        snprintf(words + length, sizeof words - (size_t)length, "\nGives light %d", light);
    ui_tooltip(&self->base.page, place, words);
}

/* What a cell of the grid and a slot of the hotbar both do. */
static ui_state run_block(shell *app, inventory *self, canvas_rect place, karst_block block,
                          int slot) {
    ui *page = &self->base.page;
    ui_state state = ui_control(page, place);
    if (state.grabbed) {
        self->drag.block = block;
        self->drag.slot = slot;
        self->drag.start = page->pointer;
    }
    if (state.lit && !self->drag.moved)
        ui_face(page, place, state, (canvas_color){0});
    if (!state.lit || state.held || block == KARST_AIR)
        return state;
    show_tooltip(self, place, block);
    for (int to = 0; page->event && to < KARST_HOTBAR_SIZE; to++)
        if (shell_pressed(app, (action)(ACTION_SLOT_1 + to), page->event)) {
            move_to(app, block, slot, to);
            self->digit_used = true;
            ui_take(page);
        }
    return state;
}

static void run_hotbar(shell *app, inventory *self) {
    ui *page = &self->base.page;
    hotbar_draw(&app->draw, &self->stock.source, player_of(app), MENU_PANEL);
    for (int slot = 0; slot < KARST_HOTBAR_SIZE; slot++) {
        canvas_rect place = hotbar_slot(&app->draw, slot);
        ui_state state = run_block(app, self, place, player_of(app)->hotbar[slot], slot);
        if (self->drag.moved && ui_points_at(page, place))
            ui_face(page, place, (ui_state){0}, canvas_fade(ACCENT, 0.35));
        if (state.activated)
            karst_player_select(app->playing->played.player, slot);
        if (state.lit && (ui_take_key(page, INPUT_BUTTON_RIGHT) ||
                          ui_take_key(page, INPUT_KEY_DELETE) || ui_take_key(page, INPUT_PAD_X)))
            put(app, slot, KARST_AIR);
    }
    int way =
        ui_take_key(page, INPUT_PAD_RIGHT_TRIGGER) - ui_take_key(page, INPUT_PAD_LEFT_TRIGGER);
    if (way)
        karst_player_select(app->playing->played.player, player_of(app)->slot + way);
}

static void run_drag(shell *app, inventory *self) {
    const pen *draw = &app->draw;
    ui *page = &self->base.page;
    input_point at = page->pointer, start = self->drag.start;
    const input_event *release = ui_peek(page, INPUT_RELEASE);
    if (!page->held) {
        self->drag.block = KARST_AIR;
        self->drag.moved = false;
    }
    self->drag.moved |= self->drag.block != KARST_AIR &&
                        abs(at.x - start.x) + abs(at.y - start.y) > pen_pixels(draw, DRAG_DISTANCE);
    if (!self->drag.moved || !release || release->key != INPUT_BUTTON_LEFT)
        return;
    int target = NO_SLOT;
    for (int slot = 0; slot < KARST_HOTBAR_SIZE; slot++)
        if (ui_points_at(page, canvas_grow(hotbar_slot(draw, slot), pen_pixels(draw, 4))))
            target = slot;
    move_to(app, self->drag.block, self->drag.slot, target);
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
        part.group->every_state ? CHART_COLUMNS : larger(width / pen_pixels(draw, CELL_SIZE), 1);
    part.side = width / part.columns;
    int rows = ((int)(part.end - first) + part.columns - 1) / part.columns;
    part.height = pen_pixels(draw, HEADING_HEIGHT) + rows * part.side;
    return part;
}

static void run_section(shell *app, inventory *self, section part, canvas_rect room) {
    const pen *draw = &app->draw;
    pen_write(draw, pen_inset(draw, pen_cut_top(draw, &room, HEADING_HEIGHT), 4, 0),
              part.group->title, (pen_style){SMALL_TEXT_SIZE, FAINT_INK, .bold = true});
    for (int i = 0; i < (int)(part.end - part.first); i++) {
        karst_block block = self->stock.found[part.first + (size_t)i];
        canvas_rect cell = {room.x + i % part.columns * part.side,
                            room.y + i / part.columns * part.side, part.side, part.side};
        if (run_block(app, self, cell, block, NO_SLOT).activated)
            put(app, player_of(app)->slot, block);
        hotbar_draw_icon(draw, &self->stock.source, block, cell);
    }
}

static void run_grid(shell *app, inventory *self, canvas_rect view) {
    const pen *draw = &app->draw;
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
    int count = (int)self->stock.group_count, shown = 0;
    for (int group = CATALOGUE_ALL; group < count; group++)
        shown += has_tab(self, group);
    int step = within(view.height / shown, pen_pixels(page->draw, LINE_HEIGHT + 2),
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
    if (self->digit_used && ui_peek(page, INPUT_TEXT))
        ui_take(page);
    if (press && press->type == INPUT_PRESS)
        self->digit_used = false;
    if (ui_peek(page, INPUT_TEXT) || (press && press->key == INPUT_KEY_BACKSPACE)) {
        ui_focus_next(page);
        page->pointing = false;
    }
    bool entered = menu_field(app, &self->base, place, &self->search, "Type to search");
    if (strcmp(self->searched, self->search.line.bytes) != 0)
        refresh(self);
    if (entered && self->searched[0] && self->stock.found_count)
        put(app, player_of(app)->slot, self->stock.found[0]);
}

/* If the inventory's key is a letter, it types while the search has the focus. */
static bool closes(const shell *app, const ui *page) {
    const input_event *event = page->event;
    return event && shell_pressed(app, ACTION_INVENTORY, event) &&
           !(event->letter && page->focus.id == 0);
}

static const char *advice(const shell *app) {
    return app->pad_in_use ? "A takes a block · triggers choose the slot · bumpers the group"
                           : "Click a block, drag it to a slot, or point at it and press 1–9";
}

static void lay_out(shell *app, menu *base) {
    inventory *self = (inventory *)base;
    ui *page = &base->page;
    pen above = app->draw;
    above.height = hotbar_place(&above).y;
    const pen *draw = &app->draw;
    if (closes(app, page)) {
        ui_take(page);
        shell_pop(app);
    }
    run_drag(app, self);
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
    run_hotbar(app, self);
    int side = pen_pixels(draw, CELL_SIZE);
    if (self->drag.moved)
        hotbar_draw_icon(
            draw, &self->stock.source, self->drag.block,
            (canvas_rect){page->pointer.x - side / 2, page->pointer.y - side / 2, side, side});
}

void inventory_open(shell *app) {
    static const menu_def def = {lay_out, .size = sizeof(inventory), .types = true,
                                 .lets_time_pass = true};
    inventory *self = menu_open(app, &def);
    if (!self)
        return;
    self->base.page.focus.id = 1; /* the first block */
    catalogue_fill(&self->stock, app->playing->overlay.icons);
    show_group(self, CATALOGUE_ALL);
}
