/* The hotbar, and breaking, placing and picking blocks. */
#include "sim/sim.h"
#include "sim/support.h"

static int wrap(int64_t number, int count) {
    return (int)((number % count + count) % count);
}

static karst_block held_by(const karst_player *player) {
    return player->state.hotbar[player->state.slot];
}

void karst_player_select(karst_player *player, int slot) {
    player->state.slot = wrap(slot, KARST_HOTBAR_SIZE);
    player->unsaved = true;
}

void karst_player_hold(karst_player *player, karst_block block) {
    if (!blocks_contain(player->sim->blocks, block))
        return;
    player->state.hotbar[player->state.slot] = block;
    player->unsaved = true;
}

/* The kind that may be placed instead of a block, or air. */
static karst_block substitute_for(const karst_blocks *blocks, karst_block block) {
    const char *name = karst_blocks_def(blocks, block)->placed_as;
    karst_block substitute = KARST_AIR;
    if (name)
        karst_blocks_parse(blocks, name, &substitute, NULL);
    return karst_blocks_kind(blocks, substitute);
}

/* What a player holds in order to place a block: a torch for a wall torch. */
static karst_block held_form(const karst_blocks *blocks, karst_block block) {
    karst_block kind = karst_blocks_kind(blocks, block);
    for (size_t other = 1; kind != KARST_AIR && other < karst_blocks_count(blocks); other++)
        if (substitute_for(blocks, (karst_block)other) == kind)
            return karst_blocks_kind(blocks, (karst_block)other);
    return kind;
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
    for (int left = wrap((int64_t)steps * direction - 1, kinds) + 1; left > 0;) {
        block = wrap(block + direction, count);
        left -= can_be_held(blocks, (karst_block)block);
    }
    karst_player_hold(player, (karst_block)block);
}

static int first_slot_with(const karst_player *player, karst_block block) {
    for (int step = 0; step < KARST_HOTBAR_SIZE; step++) {
        int slot = wrap(player->state.slot + step, KARST_HOTBAR_SIZE);
        if (player->state.hotbar[slot] == block)
            return slot;
    }
    return player->state.slot;
}

void karst_player_pick(karst_player *player) {
    karst_target target;
    if (!karst_player_target(player, &target) || target.block == KARST_AIR)
        return;
    karst_block block = held_form(player->sim->blocks, target.block);
    karst_player_select(player, first_slot_with(player, block));
    karst_player_hold(player, block);
}

bool karst_player_break(karst_player *player, karst_error *error) {
    karst_target target;
    if (!karst_player_target(player, &target) || target.block == KARST_AIR ||
        karst_blocks_def(player->sim->blocks, target.block)->unbreakable)
        return true;
    return karst_sim_set_block(player->sim, target.cell, KARST_AIR, NULL, error);
}

static bool is_occupied(const karst_sim *sim, karst_pos pos) {
    for (size_t i = 0; i < sim->players.count; i++) {
        const karst_player *player = sim->players.items[i];
        karst_box body = body_cells(player->now.feet);
        if (player->joined && pos.x >= body.min.x && pos.x <= body.max.x && pos.y >= body.min.y &&
            pos.y <= body.max.y && pos.z >= body.min.z && pos.z <= body.max.z)
            return true;
    }
    return false;
}

/* The form of a block that leans on the aimed side, or else the first that finds support on any.
 * Air if none does. */
static karst_block supported_form(cell_reader *reader, karst_block held, karst_pos pos,
                                  karst_face aimed_side) {
    const karst_blocks *blocks = reader->blocks;
    karst_block own = karst_blocks_kind(blocks, held), substitute = substitute_for(blocks, held);
    karst_block found = KARST_AIR;
    for (size_t number = 1; number < karst_blocks_count(blocks); number++) {
        karst_block form = (karst_block)number, kind = karst_blocks_kind(blocks, form);
        if ((kind != own && kind != substitute) || !is_supported(reader, form, pos))
            continue;
        if (karst_blocks_def(blocks, form)->support == aimed_side)
            return form;
        if (found == KARST_AIR || form == held)
            found = form;
    }
    return found;
}

bool karst_player_place(karst_player *player, karst_error *error) {
    karst_target target;
    if (!karst_player_target(player, &target))
        return true;
    cell_reader reader = reader_start(player->sim->world, false, NULL);
    karst_pos pos = karst_pos_beside(target.cell, target.face);
    cell held = cell_of_block(reader.blocks, held_by(player));
    karst_block block = held.block;
    if (held.traits & TRAIT_NEEDS_SUPPORT)
        block = supported_form(&reader, block, pos, (karst_face)(target.face ^ 1));
    bool has_room = karst_pos_in_world(pos) && read_cell(&reader, pos).traits & TRAIT_OPEN &&
                    !(held.traits & TRAIT_SOLID && is_occupied(player->sim, pos));
    return block == KARST_AIR || !has_room ||
           karst_sim_set_block(player->sim, pos, block, NULL, error);
}
