/* The hotbar, and breaking and picking blocks. */
#include "karst/senses.h"
#include "sim/sim.h"
#include "sim/states.h"

static karst_block held_by(const karst_player *player) {
    return player->state.hotbar[player->state.slot];
}

void karst_player_select(karst_player *player, int slot) {
    player->state.slot = wrap_i32(slot, KARST_HOTBAR_SIZE);
    player->unsaved = true;
}

void karst_player_hold(karst_player *player, karst_block block) {
    if (!blocks_contain(player->sim->blocks, block))
        return;
    player->state.hotbar[player->state.slot] = block;
    player->unsaved = true;
}

/* What a player holds in order to place a block: a torch for a wall torch. */
static karst_block held_form(const karst_blocks *blocks, karst_block block) {
    karst_block kind = karst_blocks_kind(blocks, block);
    karst_block other = block_info_of(blocks, kind)->held_as;
    return other != KARST_AIR ? other : kind;
}

static bool can_be_held(const karst_blocks *blocks, karst_block block) {
    return block != KARST_AIR && karst_blocks_kind(blocks, block) == block &&
           held_form(blocks, block) == block;
}

void karst_player_step_held(karst_player *player, int steps) {
    const karst_blocks *blocks = player->sim->blocks;
    int count = (int)karst_blocks_count(blocks), direction = steps < 0 ? -1 : 1, kinds = 0;
    for (int block = 0; block < count; block++)
        kinds += can_be_held(blocks, (karst_block)block);
    if (kinds == 0 || steps == 0)
        return;
    int block = held_form(blocks, held_by(player));
    for (int left = wrap_i32((int64_t)steps * direction - 1, kinds) + 1; left > 0;) {
        block = wrap_i32(block + direction, count);
        left -= can_be_held(blocks, (karst_block)block);
    }
    karst_player_hold(player, (karst_block)block);
}

static int first_slot_with(const karst_player *player, karst_block block) {
    for (int step = 0; step < KARST_HOTBAR_SIZE; step++) {
        int slot = wrap_i32(player->state.slot + step, KARST_HOTBAR_SIZE);
        if (player->state.hotbar[slot] == block)
            return slot;
    }
    return player->state.slot;
}

void karst_player_pick(karst_player *player) {
    karst_target target;
    if (!karst_player_target(player, &target) || target.block == KARST_AIR)
        return;
    /* The states of a plain cube say what it is, such as its colour, and not how it was placed. */
    const karst_block_def *def = karst_blocks_def(player->sim->blocks, target.block);
    bool plain = def->form == KARST_FORM_PLAIN && !def->model && !def->fluid;
    karst_block block = plain ? target.block : held_form(player->sim->blocks, target.block);
    karst_player_select(player, first_slot_with(player, block));
    karst_player_hold(player, block);
}

bool karst_player_break(karst_player *player, karst_error *error) {
    karst_target target;
    player->deed = (karst_deed){0};
    if (!karst_player_target(player, &target) || target.block == KARST_AIR ||
        karst_blocks_def(player->sim->blocks, target.block)->unbreakable)
        return true;
    placement left = {target.cell, remains_of(player->sim->blocks, target.block)};
    if (!sim_set_cells(player->sim, &left, 1, error))
        return false;
    player->deed = (karst_deed){KARST_DEED_BREAK, target.cell, target.block};
    return true;
}

karst_deed karst_player_last_deed(const karst_player *player) {
    return player->deed;
}
