/* The right hand's work: opening doors, and placing a block by where the player aims. */
#include "sim/joints.h"
#include "sim/sim.h"
#include "sim/states.h"
#include "sim/support.h"

#include <stdio.h>

typedef struct gesture {
    const karst_sim *sim;
    const karst_blocks *blocks;
    cell_reader reader;
    karst_target target;
    karst_pos pos;      /* where the block would go */
    karst_face heading; /* the level way that the player looks most */
    karst_face gaze;    /* the same, or up or down */
    char rotation[4];   /* the sixteenth of a turn that faces the player */
    placement changes[2];
    size_t change_count;
    karst_deed_kind deed;
} gesture;

static karst_block facing(const gesture *hand, karst_block block, karst_face face) {
    return block_with(hand->blocks, block, "facing", FACE_NAMES[face]);
}

static void plan(gesture *hand, karst_pos pos, karst_block block) {
    hand->changes[hand->change_count++] = (placement){pos, block};
}

static bool plan_opening(gesture *hand) {
    const karst_blocks *blocks = hand->blocks;
    karst_block block = hand->target.block;
    karst_form form = form_of(blocks, block);
    if (form != KARST_FORM_DOOR && form != KARST_FORM_TRAPDOOR && form != KARST_FORM_GATE)
        return false;
    bool opens = !block_state_is(blocks, block, "open", "true");
    hand->deed = opens ? KARST_DEED_OPEN : KARST_DEED_SHUT;
    const char *value = opens ? "true" : "false";
    /* A gate swings away from the player. */
    if (form == KARST_FORM_GATE && opens && facing_of(blocks, block) == opposite(hand->heading))
        block = facing(hand, block, hand->heading);
    plan(hand, hand->target.cell, block_with(blocks, block, "open", value));
    partner other = partner_of(blocks, block);
    karst_pos beside = karst_pos_beside(hand->target.cell, other.side);
    karst_block found = read_cell(&hand->reader, beside).block;
    if (is_partner(blocks, other, found))
        plan(hand, beside, block_with(blocks, found, "open", value));
    return true;
}

static bool is_occupied(const gesture *hand, karst_pos pos, karst_block block) {
    for (size_t i = 0; i < hand->sim->players.count; i++) {
        const karst_player *player = hand->sim->players.items[i];
        if (player->joined &&
            body_meets_block(player->now.feet, karst_blocks_def(hand->blocks, block), pos))
            return true;
    }
    return false;
}

/* Unchanged if it has no room for water. */
static karst_block soaked(const karst_blocks *blocks, karst_block block) {
    karst_block wet = block_with(blocks, block, "waterlogged", "true");
    return karst_blocks_def(blocks, wet)->fluid == KARST_FLUID_NONE ? block : wet;
}

/* What a block becomes by taking the held one into its cell: wet, or a double slab. */
static karst_block merged(const gesture *hand, karst_block block, karst_block held) {
    const karst_blocks *blocks = hand->blocks;
    if (held == blocks->sources[KARST_FLUID_WATER])
        return soaked(blocks, block);
    if (form_of(blocks, held) != KARST_FORM_SLAB ||
        karst_blocks_kind(blocks, block) != karst_blocks_kind(blocks, held))
        return block;
    return block_with(blocks, block_with(blocks, block, "waterlogged", "false"), "type", "double");
}

static bool plan_merging(gesture *hand, karst_pos pos, karst_block held) {
    karst_block block = read_cell(&hand->reader, pos).block, whole = merged(hand, block, held);
    bool grows = form_of(hand->blocks, held) == KARST_FORM_SLAB;
    if (whole != block && !(grows && is_occupied(hand, pos, whole)))
        plan(hand, pos, whole);
    return whole != block;
}

/* A slab takes another only on the side that has room. */
static bool aims_into_target(const gesture *hand, karst_block held) {
    bool top = block_state_is(hand->blocks, hand->target.block, "type", "top");
    return form_of(hand->blocks, held) != KARST_FORM_SLAB ||
           hand->target.face == (top ? KARST_FACE_DOWN : KARST_FACE_UP);
}

static const char *half_aimed_at(const gesture *hand) {
    karst_face face = hand->target.face;
    return (is_level(face) ? hand->target.point.y > 0.5 : face == KARST_FACE_DOWN) ? "top"
                                                                                   : "bottom";
}

static bool has_door_beside(gesture *hand, karst_face side, const char *hinge) {
    karst_block block = read_cell(&hand->reader, karst_pos_beside(hand->pos, side)).block;
    return form_of(hand->blocks, block) == KARST_FORM_DOOR &&
           block_state_is(hand->blocks, block, "hinge", hinge);
}

/* A door pairs up with one beside it, or else hangs on the side that is aimed at. */
static const char *hinge_aimed_at(gesture *hand) {
    karst_face left = left_of(hand->heading);
    if (has_door_beside(hand, left, "left"))
        return "right";
    if (has_door_beside(hand, opposite(left), "right"))
        return "left";
    const karst_target *target = &hand->target;
    double across = left / 2 == AXIS_X ? target->cell.x - hand->pos.x + target->point.x
                                       : target->cell.z - hand->pos.z + target->point.z;
    return (left % 2 ? across >= 0.5 : across <= 0.5) ? "left" : "right";
}

static karst_block turned(gesture *hand, karst_block block) {
    static const char *const AXES[AXIS_COUNT] = {"x", "y", "z"};
    const karst_blocks *blocks = hand->blocks;
    karst_face face = hand->target.face, heading = hand->heading;
    switch (form_of(blocks, block)) {
    case KARST_FORM_AXIS:
        return block_with(blocks, block, "axis", AXES[face / 2]);
    case KARST_FORM_FACING:
        block = block_with(blocks, block, "rotation", hand->rotation);
        return facing(hand, facing(hand, block, opposite(heading)), opposite(hand->gaze));
    case KARST_FORM_AWAY:
        block =
            block_with(blocks, block, "shape", heading / 2 == AXIS_X ? "east_west" : "north_south");
        return facing(hand, facing(hand, block, heading), hand->gaze);
    case KARST_FORM_SPOUT:
        return facing(hand, facing(hand, block, KARST_FACE_DOWN), opposite(face));
    case KARST_FORM_MOUNTED:
        return facing(hand, block, is_level(face) ? face : heading);
    case KARST_FORM_LANTERN:
        return block_with(blocks, block, "hanging", face == KARST_FACE_DOWN ? "true" : "false");
    case KARST_FORM_SLAB:
        return block_with(blocks, block, "type", half_aimed_at(hand));
    case KARST_FORM_STAIRS:
        return block_with(blocks, facing(hand, block, heading), "half", half_aimed_at(hand));
    case KARST_FORM_TRAPDOOR:
        block = facing(hand, block, is_level(face) ? face : opposite(heading));
        return block_with(blocks, block, "half", half_aimed_at(hand));
    case KARST_FORM_DOOR:
        block = block_with(blocks, facing(hand, block, heading), "hinge", hinge_aimed_at(hand));
        return block_with(blocks, block, "half", "lower");
    case KARST_FORM_TALL:
        return block_with(blocks, block, "half", "lower");
    case KARST_FORM_BED:
        return block_with(blocks, facing(hand, block, heading), "part", "foot");
    case KARST_FORM_GATE:
        return facing(hand, block, heading);
    default:
        return block;
    }
}

/* The state of a block or of its substitute that leans on the aimed side, or else the first that
 * finds support on any. Air if none does. */
static karst_block supported(gesture *hand, karst_block block) {
    const block_info *info = block_info_of(hand->blocks, block);
    if (!info->def.needs_support)
        return block;
    const karst_block kinds[] = {block, info->substitute};
    for (int attempt = 0; attempt < SUPPORT_ATTEMPTS; attempt++) {
        karst_face side = side_to_try(opposite(hand->target.face), attempt);
        for (size_t i = 0; i < LENGTH(kinds); i++) {
            karst_block found =
                leaning_on(hand->blocks, (karst_block_choice){kinds[i], UINT32_MAX}, side);
            if (found != KARST_AIR && is_supported(&hand->reader, found, hand->pos))
                return found;
        }
    }
    return KARST_AIR;
}

static bool gives_way(const gesture *hand, karst_block block, karst_block held) {
    return karst_blocks_def(hand->blocks, block)->replaceable &&
           karst_blocks_kind(hand->blocks, block) != karst_blocks_kind(hand->blocks, held);
}

/* False if there is no room. */
static bool plan_cell(gesture *hand, karst_pos pos, karst_block block) {
    cell there = read_cell(&hand->reader, pos);
    bool wet = there.traits & TRAIT_WATER && cell_is_source(there);
    plan(hand, pos,
         wet ? soaked(hand->blocks, block)
             : block_with(hand->blocks, block, "waterlogged", "false"));
    return karst_pos_in_world(pos) && !is_occupied(hand, pos, block) &&
           (there.traits & TRAIT_EMPTY || gives_way(hand, there.block, block));
}

static void plan_placing(gesture *hand, karst_block held) {
    karst_target *target = &hand->target;
    if (aims_into_target(hand, held) && plan_merging(hand, target->cell, held))
        return;
    /* Aiming at grass is like aiming at the ground under it. */
    if (gives_way(hand, target->block, held)) {
        target->cell.y--;
        target->face = KARST_FACE_UP;
    }
    hand->pos = karst_pos_beside(target->cell, target->face);
    if (plan_merging(hand, hand->pos, held))
        return;
    karst_block block = supported(hand, turned(hand, held));
    block =
        joints_fit(&hand->reader, (karst_block_choice){block, UINT32_MAX}, hand->pos, ALL_SIDES);
    partner other = partner_of(hand->blocks, block);
    karst_pos beside = karst_pos_beside(hand->pos, other.side);
    if (block == KARST_AIR || !plan_cell(hand, hand->pos, block) ||
        (other.block != KARST_AIR && !(plan_cell(hand, beside, other.block) &&
                                       is_supported(&hand->reader, other.block, beside))))
        hand->change_count = 0;
}

bool karst_player_place(karst_player *player, karst_error *error) {
    static const karst_face HEADINGS[] = {KARST_FACE_NORTH, KARST_FACE_EAST, KARST_FACE_SOUTH,
                                          KARST_FACE_WEST};
    const karst_player_state *state = &player->state;
    gesture hand = {.sim = player->sim,
                    .blocks = player->sim->blocks,
                    .reader = reader_start(player->sim->world, false, NULL),
                    .heading = HEADINGS[lround(state->yaw / 90) % 4],
                    .deed = KARST_DEED_PLACE};
    player->deed = (karst_deed){0};
    hand.gaze = state->pitch > 45    ? KARST_FACE_UP
                : state->pitch < -45 ? KARST_FACE_DOWN
                                     : hand.heading;
    (void)snprintf(hand.rotation, sizeof hand.rotation, "%lu",
                   (unsigned long)lround(state->yaw / 22.5) % 16);
    if (!karst_player_target(player, &hand.target))
        return true;
    karst_block held = state->hotbar[state->slot];
    if ((player->keys & KARST_KEY_SNEAK || !plan_opening(&hand)) && held != KARST_AIR)
        plan_placing(&hand, held);
    if (hand.change_count == 0 || hand.reader.incomplete)
        return true;
    if (!sim_set_cells(player->sim, hand.changes, hand.change_count, error))
        return false;
    player->deed = (karst_deed){hand.deed, hand.changes[0].pos, hand.changes[0].block};
    return true;
}
