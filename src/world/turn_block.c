/* Turning a block's states, which are Minecraft's, by their names. */
#include "voxel/block_name.h"
#include "voxel/block_states.h"
#include "world/sites.h"
#include "world/turn.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROTATIONS = 16 }; /* clockwise from south */

typedef struct word {
    char text[32];
} word;

static bool is(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

/* KARST_FACE_COUNT if it is none. */
static int direction_named(const char *text, size_t length) {
    int face = 0;
    while (face < KARST_FACE_COUNT &&
           (strlen(FACE_NAMES[face]) != length || strncmp(FACE_NAMES[face], text, length) != 0))
        face++;
    return face;
}

static int turn_face(plain_turn turn, int face) {
    const bool flips[] = {turn.flip_x, turn.flip_y, turn.flip_z};
    face ^= flips[face / 2];
    return turn.exchange && face / 2 != 1 ? face ^ (KARST_FACE_WEST ^ KARST_FACE_NORTH) : face;
}

/* Any other word stays as it is. */
static const char *turn_direction(plain_turn turn, const char *text) {
    int face = direction_named(text, strlen(text));
    return face < KARST_FACE_COUNT ? FACE_NAMES[turn_face(turn, face)] : text;
}

static const char *swapped(const char *value, const char *const pairs[], size_t count) {
    for (size_t i = 0; i < count; i++)
        if (is(value, pairs[i]))
            return pairs[i ^ 1];
    return value;
}

static const char *turn_rotation(plain_turn turn, const char *value, word *room) {
    char *end;
    long steps = strtol(value, &end, 10);
    if (*end || steps < 0 || steps >= ROTATIONS)
        return value;
    steps = turn.flip_x ? -steps : steps;
    steps = turn.flip_z ? ROTATIONS / 2 - steps : steps;
    steps = turn.exchange ? -ROTATIONS / 4 - steps : steps;
    (void)snprintf(room->text, sizeof room->text, "%lu", (unsigned long)steps % ROTATIONS);
    return room->text;
}

static const char *joined(const char *first, int second, word *room) {
    (void)snprintf(room->text, sizeof room->text, "%s_%s", first, FACE_NAMES[second]);
    return room->text;
}

/* A rail's ends, as in "south_east" and "ascending_west", or a crafter's front and top. */
static const char *turn_pair(plain_turn turn, const char *value, bool rail, word *room) {
    size_t length = strcspn(value, "_");
    const char *rest = value + length + (value[length] != '\0');
    int first = direction_named(value, length), second = direction_named(rest, strlen(rest));
    if (second == KARST_FACE_COUNT)
        return value;
    if (strncmp(value, "ascending_", length + 1) == 0)
        return joined("ascending", turn_face(turn, second) ^ turn.flip_y, room);
    if (first == KARST_FACE_COUNT)
        return value;
    first = turn_face(turn, first);
    second = second == KARST_FACE_UP ? second : turn_face(turn, second);
    if (rail && first / 2 == second / 2)
        return first / 2 == 0 ? "east_west" : "north_south";
    return rail && first < second ? joined(FACE_NAMES[second], first, room)
                                  : joined(FACE_NAMES[first], second, room);
}

static const char *turn_value(plain_turn turn, const char *key, const char *value, word *room) {
    static const char *const AXES[] = {"x", "z"}, *const TRUTHS[] = {"true", "false"};
    static const char *const ENDS[] = {"top", "bottom", "upper", "lower", "floor", "ceiling"};
    static const char *const HANDS[] = {"left",        "right",      "inner_left",
                                        "inner_right", "outer_left", "outer_right"};
    if (is(key, "axis"))
        return turn.exchange ? swapped(value, AXES, LENGTH(AXES)) : value;
    if (is(key, "hanging"))
        return turn.flip_y ? swapped(value, TRUTHS, LENGTH(TRUTHS)) : value;
    if (is(key, "rotation"))
        return turn_rotation(turn, value, room);
    if (is(key, "shape") || is(key, "orientation"))
        value = turn_pair(turn, value, is(key, "shape"), room);
    if (turn.flip_y &&
        (is(key, "half") || is(key, "type") || is(key, "face") || is(key, "attachment")))
        value = swapped(value, ENDS, LENGTH(ENDS));
    if ((turn.flip_x != turn.flip_z) != turn.exchange)
        value = swapped(value, HANDS, LENGTH(HANDS));
    /* The sides of redstone wire can be "up". */
    bool side = direction_named(key, strlen(key)) < KARST_FACE_COUNT;
    return side ? value : turn_direction(turn, value);
}

static bool has_key(const block_name *name, const char *key) {
    for (size_t i = 0; i < name->state_count; i++)
        if (is(name->states[i].key, key))
            return true;
    return false;
}

/* A wall's `up` is its post, which has no `down` to change places with. */
static void turn_states(block_name *name, plain_turn turn, word rooms[BLOCK_STATE_LIMIT]) {
    plain_turn of_keys = turn;
    of_keys.flip_y &= has_key(name, "up") && has_key(name, "down");
    for (size_t i = 0; i < name->state_count; i++) {
        struct block_state *state = &name->states[i];
        state->value = turn_value(turn, state->key, state->value, &rooms[i]);
        state->key = turn_direction(of_keys, state->key);
    }
}

bool karst_turn_name(karst_turn turn, const char *name, char turned[KARST_BLOCK_NAME_LIMIT + 1]) {
    block_name parts;
    word rooms[BLOCK_STATE_LIMIT];
    if (!block_name_read(&parts, name))
        return false;
    turn_states(&parts, simplify_turn(turn), rooms);
    block_name_sort(&parts);
    return block_name_write(&parts, turned);
}

bool karst_blocks_turn(const karst_blocks *blocks, karst_block *block, karst_turn turn,
                       karst_error *error) {
    if (!check_block(blocks, *block, error))
        return false;
    const block_info *info = block_info_of(blocks, *block);
    char text[KARST_BLOCK_NAME_LIMIT + 1];
    if (info->smooth || !strchr(info->def.name, '[') ||
        !karst_turn_name(turn, info->def.name, text))
        return true;
    if (*block >= blocks->defined_count || blocks_find(blocks, text))
        return blocks_intern((karst_blocks *)blocks, text, block, error);
    block_name name;
    block_name_read(&name, text);
    for (size_t i = 0; i < name.state_count; i++)
        *block = block_with(blocks, *block, name.states[i].key, name.states[i].value);
    return true;
}
