#include "sim/joints.h"

#include "sim/states.h"

static karst_block block_beside(const neighbours *around, karst_face side) {
    return around->block_at(around->source, karst_pos_beside(around->pos, side));
}

static bool is_top(const karst_blocks *blocks, karst_block stairs) {
    return block_state_is(blocks, stairs, "half", "top");
}

/* The way that the stairs on one side face, if they are the same way up; else KARST_FACE_UP. */
static karst_face stairs_beside(const neighbours *around, karst_block own, karst_face side) {
    const karst_blocks *blocks = around->blocks;
    karst_block other = block_beside(around, side);
    bool alike =
        form_of(blocks, other) == KARST_FORM_STAIRS && is_top(blocks, other) == is_top(blocks, own);
    return alike ? facing_of(blocks, other) : KARST_FACE_UP;
}

/* Stairs turn a corner to meet crosswise ones, unless that would break a straight run. */
static const char *stairs_shape(const neighbours *around, karst_block own) {
    karst_face facing = facing_of(around->blocks, own), left = left_of(facing);
    karst_face ahead = stairs_beside(around, own, facing);
    if (ahead / 2 == left / 2 && stairs_beside(around, own, opposite(ahead)) != facing)
        return ahead == left ? "outer_left" : "outer_right";
    karst_face behind = stairs_beside(around, own, opposite(facing));
    if (behind / 2 == left / 2 && stairs_beside(around, own, behind) != facing)
        return behind == left ? "inner_left" : "inner_right";
    return "straight";
}

static bool is_between_walls(const neighbours *around, karst_block gate) {
    karst_face left = left_of(facing_of(around->blocks, gate));
    return form_of(around->blocks, block_beside(around, left)) == KARST_FORM_WALL ||
           form_of(around->blocks, block_beside(around, opposite(left))) == KARST_FORM_WALL;
}

/* Whether a fence, a wall or a pane reaches out to the block on one side. */
static bool joins(const karst_blocks *blocks, karst_form own, karst_face side, karst_block other) {
    switch (form_of(blocks, other)) {
    case KARST_FORM_FENCE:
        return own == KARST_FORM_FENCE;
    case KARST_FORM_WALL:
    case KARST_FORM_PANE:
        return own != KARST_FORM_FENCE;
    case KARST_FORM_GATE:
        return own != KARST_FORM_PANE && facing_of(blocks, other) / 2 != side / 2;
    default:
        return has_firm_side(blocks, other, opposite(side));
    }
}

static bool has_arm(const karst_blocks *blocks, karst_block block, karst_face side) {
    const char *key = FACE_NAMES[side];
    return block_state_bit(blocks, block, key) && !block_state_is(blocks, block, key, "false") &&
           !block_state_is(blocks, block, key, "none");
}

static void suggest_arm(const karst_blocks *blocks, karst_block_choice *choice, karst_face side,
                        bool joined, bool tall) {
    suggest(blocks, choice, FACE_NAMES[side], joined ? "true" : "false");
    if (form_of(blocks, choice->block) != KARST_FORM_WALL)
        return;
    suggest(blocks, choice, FACE_NAMES[side], joined ? "low" : "none");
    if (joined && tall)
        suggest(blocks, choice, FACE_NAMES[side], "tall");
}

/* A wall's arm rises to meet what lies over it. */
static bool lies_over_arm(const karst_blocks *blocks, karst_block above, karst_face side) {
    return has_firm_side(blocks, above, KARST_FACE_DOWN) ||
           (form_of(blocks, above) != KARST_FORM_FENCE && has_arm(blocks, above, side));
}

/* A wall that runs straight through has no post, unless something stands on that. */
static bool needs_post(const karst_blocks *blocks, karst_block wall, karst_block above) {
    bool west = has_arm(blocks, wall, KARST_FACE_WEST);
    bool north = has_arm(blocks, wall, KARST_FACE_NORTH);
    if (west != has_arm(blocks, wall, KARST_FACE_EAST) ||
        north != has_arm(blocks, wall, KARST_FACE_SOUTH) || (!west && !north))
        return true;
    const karst_block_def *def = karst_blocks_def(blocks, above);
    if (def->form == KARST_FORM_WALL)
        return block_state_is(blocks, above, "up", "true");
    return def->form == KARST_FORM_FENCE ||
           (def->needs_support && def->support == KARST_FACE_DOWN &&
            !has_firm_side(blocks, above, KARST_FACE_DOWN));
}

/* An arm whose own neighbour is not among the `sides` stays, as a command may have set it. */
static karst_block fit_arms(const neighbours *around, karst_block_choice choice, unsigned sides) {
    const karst_blocks *blocks = around->blocks;
    karst_form form = form_of(blocks, choice.block);
    bool wall = form == KARST_FORM_WALL;
    karst_block above = wall ? block_beside(around, KARST_FACE_UP) : KARST_AIR;
    for (size_t i = 0; i < LENGTH(LEVEL_FACES); i++) {
        karst_face side = LEVEL_FACES[i];
        bool beside = sides >> side & 1;
        if (!beside && !(wall && sides >> KARST_FACE_UP & 1))
            continue;
        bool joined = beside ? joins(blocks, form, side, block_beside(around, side))
                             : has_arm(blocks, choice.block, side);
        suggest_arm(blocks, &choice, side, joined, wall && lies_over_arm(blocks, above, side));
    }
    if (wall && sides != 1U << KARST_FACE_DOWN)
        suggest(blocks, &choice, "up", needs_post(blocks, choice.block, above) ? "true" : "false");
    return choice.block;
}

karst_block joints_fit_among(const neighbours *around, karst_block_choice choice, unsigned sides) {
    const karst_blocks *blocks = around->blocks;
    karst_form form = form_of(blocks, choice.block);
    if (form == KARST_FORM_FENCE || form == KARST_FORM_WALL || form == KARST_FORM_PANE)
        return fit_arms(around, choice, sides);
    if (!(sides & ~(1U << KARST_FACE_DOWN | 1U << KARST_FACE_UP)))
        return choice.block;
    if (form == KARST_FORM_STAIRS)
        suggest(blocks, &choice, "shape", stairs_shape(around, choice.block));
    if (form == KARST_FORM_GATE)
        suggest(blocks, &choice, "in_wall",
                is_between_walls(around, choice.block) ? "true" : "false");
    return choice.block;
}

static karst_block block_in_world(void *reader, karst_pos pos) {
    return read_cell(reader, pos).block;
}

karst_block joints_fit(cell_reader *reader, karst_block_choice choice, karst_pos pos,
                       unsigned sides) {
    return joints_fit_among(&(neighbours){reader->blocks, block_in_world, reader, pos}, choice,
                            sides);
}

bool joints_are_open(const karst_blocks *blocks, karst_block_choice choice) {
    static const char *const KEYS[] = {"west", "east", "north", "south", "up", "shape", "in_wall"};
    if (!(JOINTED_FORMS >> form_of(blocks, choice.block) & 1))
        return false;
    for (size_t i = 0; i < LENGTH(KEYS); i++)
        if (choice.unsaid & block_state_bit(blocks, choice.block, KEYS[i]))
            return true;
    return false;
}

karst_block joints_surrounded(const karst_blocks *blocks, karst_block_choice choice) {
    for (size_t i = 0; i < LENGTH(LEVEL_FACES); i++)
        suggest_arm(blocks, &choice, LEVEL_FACES[i], true, true);
    suggest(blocks, &choice, "up", "false");
    return choice.block;
}
