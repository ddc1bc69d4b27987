#include "app/inventory_hand.h"

#include <stdio.h>
#include <stdlib.h>

#include "app/session.h"
#include "common/numbers.h"
#include "ui/hotbar.h"

enum { DRAG_DISTANCE = 6 };

static karst_player *player_of(const inventory_hand *hand) {
    return hand->app->session->game.player;
}

static const karst_player_state *state_of(const inventory_hand *hand) {
    return karst_player_get(player_of(hand));
}

void inventory_hand_take(const inventory_hand *hand, karst_block block) {
    karst_player_hold(player_of(hand), block);
}

static void put(const inventory_hand *hand, int slot, karst_block block) {
    int selected = state_of(hand)->slot;
    karst_player_select(player_of(hand), slot);
    inventory_hand_take(hand, block);
    karst_player_select(player_of(hand), selected);
}

/* A block that comes from another slot changes places with the one that is there. */
static void move(const inventory_hand *hand, karst_block block, int from, int to) {
    if (from != NO_SLOT)
        put(hand, from, to == NO_SLOT ? KARST_AIR : state_of(hand)->hotbar[to]);
    if (to != NO_SLOT)
        put(hand, to, block);
}

static void show_tooltip(const inventory_hand *hand, canvas_rect place, karst_block block) {
    const char *title = pack_block_title(hand->stock->source.packs, block);
    const karst_block_def *def = karst_blocks_def(hand->stock->source.blocks, block);
    char name[KARST_BLOCK_NAME_LIMIT + 1] = "No loaded pack has it", words[sizeof hand->page->tip];
    if (title)
        catalogue_name(hand->stock, block, name);
    int light = max_i32(def->glow[0], max_i32(def->glow[1], def->glow[2]));
    int length = snprintf(words, sizeof words, "%.120s\n%.120s", title ? title : def->name, name);
    if (light)
        snprintf(words + length, sizeof words - (size_t)length, "\nGives light %d", light);
    ui_tooltip(hand->page, place, words);
}

/* What a cell of the grid and a slot of the hotbar both do. */
static ui_state run_block(inventory_hand *hand, canvas_rect place, karst_block block, int slot) {
    ui *page = hand->page;
    ui_state state = ui_control(page, place);
    if (state.grabbed) {
        hand->grabbed = block;
        hand->grabbed_from = slot;
        hand->grabbed_at = page->pointer;
    }
    if (!state.lit || state.held || block == KARST_AIR)
        return state;
    show_tooltip(hand, place, block);
    for (int to = 0; page->event && to < KARST_HOTBAR_SIZE; to++)
        if (shell_pressed(hand->app, (action)(ACTION_SLOT_1 + to), page->event)) {
            move(hand, block, slot, to);
            hand->key_used = true;
            ui_take(page);
        }
    return state;
}

static int slot_under_pointer(const ui *page) {
    for (int slot = 0; slot < KARST_HOTBAR_SIZE; slot++)
        if (ui_points_at(page,
                         canvas_grow(hotbar_slot(page->draw, slot), pen_pixels(page->draw, 4))))
            return slot;
    return NO_SLOT;
}

void inventory_hand_begin(inventory_hand *hand) {
    ui *page = hand->page;
    if (hand->key_used && ui_peek(page, INPUT_TEXT))
        ui_take(page);
    if (page->event && page->event->type == INPUT_PRESS)
        hand->key_used = false;
    if (!page->held)
        hand->grabbed = KARST_AIR;
    int distance =
        abs(page->pointer.x - hand->grabbed_at.x) + abs(page->pointer.y - hand->grabbed_at.y);
    hand->dragging = hand->grabbed != KARST_AIR &&
                     (hand->dragging || distance > pen_pixels(page->draw, DRAG_DISTANCE));
    const input_event *release = ui_peek(page, INPUT_RELEASE);
    if (hand->dragging && release && release->key == INPUT_BUTTON_LEFT)
        move(hand, hand->grabbed, hand->grabbed_from, slot_under_pointer(page));
}

void inventory_hand_cell(inventory_hand *hand, canvas_rect place, karst_block block) {
    const pen *draw = hand->page->draw;
    ui_state state = run_block(hand, place, block, NO_SLOT);
    if (state.activated)
        inventory_hand_take(hand, block);
    if (!canvas_shows(draw->flat, place))
        return;
    /* Dark blocks need something paler behind them. */
    ui_face(hand->page, canvas_grow(place, -pen_pixels(draw, 1)), state, canvas_fade(INK, 0.11));
    hotbar_draw_icon(draw, &hand->stock->source, block, place);
}

static void run_slot(inventory_hand *hand, int slot) {
    ui *page = hand->page;
    canvas_rect place = hotbar_slot(page->draw, slot);
    ui_state state = run_block(hand, place, state_of(hand)->hotbar[slot], slot);
    bool receives = hand->dragging && slot_under_pointer(page) == slot;
    ui_face(page, place, state, canvas_fade(ACCENT, receives ? 0.35 : 0));
    if (state.activated)
        karst_player_select(player_of(hand), slot);
    if (state.lit && ui_take_clearing(page))
        put(hand, slot, KARST_AIR);
}

void inventory_hand_end(inventory_hand *hand) {
    ui *page = hand->page;
    hotbar_draw(page->draw, &hand->stock->source, state_of(hand), MENU_PANEL);
    for (int slot = 0; slot < KARST_HOTBAR_SIZE; slot++)
        run_slot(hand, slot);
    if (ui_take_key(page, INPUT_PAD_X))
        inventory_hand_take(hand, KARST_AIR);
    int way =
        ui_take_key(page, INPUT_PAD_RIGHT_TRIGGER) - ui_take_key(page, INPUT_PAD_LEFT_TRIGGER);
    if (way)
        karst_player_select(player_of(hand), state_of(hand)->slot + way);
    canvas_rect point = {page->pointer.x, page->pointer.y, 0, 0};
    if (hand->dragging)
        hotbar_draw_icon(page->draw, &hand->stock->source, hand->grabbed,
                         canvas_grow(point, pen_pixels(page->draw, ICON_SIZE)));
}
