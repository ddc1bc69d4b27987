/* Clips and shapes against cell-by-cell references, and the commands that use them. */
#include "game/yard.h"
#include "karst/build.h"
#include "karst/watch.h"
#include "library/hills.h"
#include "sim/joints.h"

#include <string.h>

enum { SIDE = 96, CELLS = SIDE * SIDE * SIDE };

static const karst_box YARD = {{-48, 40, -48}, {47, 135, 47}};
static const karst_box MIDDLE = {{-10, 56, -10}, {10, 70, 10}};

static karst_block before[CELLS], wanted[CELLS], found[CELLS];

static karst_block_choice chosen(const playground *game, const char *name) {
    karst_block_choice choice = {0};
    assert_ok(karst_blocks_choose(blocks_of(game), name, &choice, &error));
    return choice;
}

static void expect_exactly(const playground *game, karst_pos pos, const char *name) {
    assert_string_equal(
        karst_blocks_def(blocks_of(game), block_at(game, pos.x, pos.y, pos.z))->name,
        karst_blocks_def(blocks_of(game), chosen(game, name).block)->name);
}

static karst_pos nth_cell(karst_box box, size_t n) {
    karst_pos size = box_size(box);
    int32_t i = (int32_t)n;
    return pos_plus(box.min, (karst_pos){i % size.x, i / size.x / size.z, i / size.x % size.z});
}

static void remember(const playground *game) {
    assert_ok(karst_world_read(game->world, YARD, before, &error));
    memcpy(wanted, before, sizeof wanted);
}

static void assert_yard(const playground *game, const karst_block *cells) {
    assert_ok(karst_world_read(game->world, YARD, found, &error));
    assert_int_equal(memcmp(found, cells, sizeof found), 0);
}

/* It did what was wanted, counted it, and is one step. */
static void assert_edit(const playground *game, uint64_t changed) {
    assert_yard(game, wanted);
    uint64_t differing = 0;
    for (size_t i = 0; i < CELLS; i++)
        differing += before[i] != wanted[i];
    assert_int_equal(changed, differing);
    if (changed == 0)
        return;
    assert_ok(karst_sim_undo(game->sim, NULL, &error));
    assert_yard(game, before);
    assert_ok(karst_sim_redo(game->sim, NULL, &error));
}

/* Air, or one of the first few blocks that do not answer their neighbours. */
static karst_block random_block(const playground *game, uint64_t *seed, int32_t variety) {
    karst_block block = (karst_block)random_between(seed, 0, variety);
    bool reacts = cell_of_block(blocks_of(game), block).traits & TRAIT_REACTS;
    return reacts || random_next(seed) % 3 == 0 ? KARST_AIR : block;
}

static karst_box some_box(uint64_t *seed, int32_t longest) {
    return box_from(random_pos(seed, (karst_box){{-20, 50, -20}, {5, 75, 5}}),
                    random_pos(seed, (karst_box){{1, 1, 1}, {longest, longest, longest}}));
}

static karst_turn random_turn(uint64_t *seed) {
    uint64_t bits = random_next(seed);
    return (karst_turn){bits & 1, bits & 2, bits & 4, random_between(seed, -5, 5)};
}

static karst_pos turned_cell(karst_turn turn, karst_pos size, karst_pos at) {
    at = (karst_pos){turn.flip_x ? size.x - 1 - at.x : at.x, turn.flip_y ? size.y - 1 - at.y : at.y,
                     turn.flip_z ? size.z - 1 - at.z : at.z};
    for (int i = 0; i < (turn.quarters + 8) % 4; i++) {
        at = (karst_pos){size.z - 1 - at.z, at.y, at.x};
        size = (karst_pos){size.z, size.y, size.x};
    }
    return at;
}

static void want(karst_pos pos, karst_block block, karst_paste mode) {
    if (block != KARST_AIR || mode == KARST_PASTE_ALL)
        wanted[index_in_box(YARD, pos)] = block;
}

static void paste_noise(const playground *game, uint64_t *seed, int32_t variety) {
    static karst_block cells[40 * 40 * 40], again[40 * 40 * 40];
    karst_box to = some_box(seed, 40), whole = box_from((karst_pos){0}, box_size(to));
    karst_paste mode = (karst_paste)(random_next(seed) % 2);
    karst_clip *clip;
    assert_ok(clip = karst_clip_create(blocks_of(game), box_size(to), &error));
    for (size_t i = 0; i < cells_in_box(to); i++)
        cells[i] = random_block(game, seed, variety);
    assert_ok(karst_clip_write(clip, whole, cells, &error));
    cells[0] = random_block(game, seed, variety);
    assert_ok(karst_clip_set(clip, whole.min, cells[0], &error));
    assert_ok(karst_clip_read(clip, whole, again, &error));
    assert_memory_equal(cells, again, cells_in_box(to) * sizeof *cells);

    remember(game);
    for (size_t i = 0; i < cells_in_box(to); i++)
        want(nth_cell(to, i), cells[i], mode);
    uint64_t changed;
    assert_ok(karst_sim_paste(game->sim, clip, to.min, mode, &changed, &error));
    karst_clip_destroy(clip);
    assert_edit(game, changed);
}

static void move_something(const playground *game, uint64_t *seed) {
    karst_box from = some_box(seed, 40);
    karst_pos to = some_box(seed, 1).min;
    karst_turn turn = random_turn(seed);
    karst_paste mode = (karst_paste)(random_next(seed) % 2);
    remember(game);
    for (size_t i = 0; i < cells_in_box(from); i++)
        wanted[index_in_box(YARD, nth_cell(from, i))] = KARST_AIR;
    for (size_t i = 0; i < cells_in_box(from); i++) {
        karst_pos at = nth_cell(from, i);
        want(pos_plus(to, turned_cell(turn, box_size(from), pos_minus(at, from.min))),
             turned_block(game, before[index_in_box(YARD, at)], turn), mode);
    }
    uint64_t changed;
    assert_ok(karst_sim_move(game->sim, from, turn, to, mode, &changed, &error));
    assert_edit(game, changed);
}

static void stack_something(const playground *game, uint64_t *seed) {
    karst_box from = box_from(random_pos(seed, (karst_box){{-8, 70, -8}, {4, 74, 4}}),
                              box_size(some_box(seed, 7)));
    karst_face side = (karst_face)random_between(seed, 0, KARST_FACE_COUNT - 1);
    karst_paste mode = (karst_paste)(random_next(seed) % 2);
    karst_pos size = box_size(from);
    int32_t length = (int32_t[]){size.x, size.y, size.z}[side / 2], copies = 28 / length;
    remember(game);
    for (int32_t copy = 1; copy <= copies; copy++)
        for (size_t i = 0; i < cells_in_box(from); i++)
            want(pos_plus(nth_cell(from, i), pos_towards(side, copy * length)),
                 before[index_in_box(YARD, nth_cell(from, i))], mode);
    uint64_t changed;
    assert_ok(karst_sim_stack(game->sim, from, side, copies, mode, &changed, &error));
    assert_edit(game, changed);
}

static void pasting_moving_and_stacking_match_the_reference(void **state) {
    uint64_t seed = 1;
    for (int32_t variety = 1; variety < 2000; variety = variety * 2 + 1) {
        paste_noise(*state, &seed, variety);
        move_something(*state, &seed);
        stack_something(*state, &seed);
    }
}

static bool solid_holds(karst_shape shape, karst_pos pos) {
    karst_pos size = box_size(shape.box), at = pos_minus(pos, shape.box.min);
    int64_t x = 2 * at.x + 1 - size.x, y = 2 * at.y + 1 - size.y, z = 2 * at.z + 1 - size.z;
    int64_t across = x * size.y * size.z, along = z * size.x * size.y;
    int64_t up = shape.solid == KARST_SOLID_BALL ? y * size.x * size.z : 0;
    int64_t whole = (int64_t)cells_in_box(shape.box);
    return box_holds(shape.box, pos) &&
           (shape.solid == KARST_SOLID_BOX ||
            across * across + up * up + along * along <= whole * whole);
}

static bool shape_holds(karst_shape shape, karst_pos pos) {
    bool shown = shape.shell == KARST_SHELL_NONE;
    for (karst_face side = 0; side < KARST_FACE_COUNT; side++)
        if (shape.shell == KARST_SHELL_WHOLE || side / 2 != 1)
            shown |= !solid_holds(shape, karst_pos_beside(pos, side));
    return shown && solid_holds(shape, pos);
}

static void shapes_match_the_reference(void **state) {
    const playground *game = *state;
    uint64_t seed = 2, changed;
    for (int i = 0; i < 18; i++) {
        karst_shape shape = {(karst_solid)(i % 3), (karst_shell)(i / 3 % 3),
                             i < 9 ? some_box(&seed, 40) : box_grown(YARD, -i % 4)};
        karst_block_choice block = chosen(game, i % 2 ? "glass" : "dirt");
        remember(game);
        for (size_t n = 0; n < cells_in_box(shape.box); n++)
            if (shape_holds(shape, nth_cell(shape.box, n)))
                want(nth_cell(shape.box, n), block.block, KARST_PASTE_ALL);
        assert_ok(karst_sim_shape(game->sim, shape, block, &changed, &error));
        assert_edit(game, changed);
    }
}

static void assert_fitted(const playground *game, karst_box box, karst_block_choice choice) {
    cell_reader reader = reader_start(game->world, true, NULL);
    const karst_blocks *blocks = blocks_of(game);
    size_t count = 0;
    for (size_t n = 0; n < cells_in_box(box); n++) {
        karst_block block = read_cell(&reader, nth_cell(box, n)).block;
        if (karst_blocks_kind(blocks, block) != karst_blocks_kind(blocks, choice.block))
            continue;
        assert_int_equal(block, joints_fit(&reader, choice, nth_cell(box, n), ALL_SIDES));
        count++;
    }
    assert_true(count > 0);
}

static void joints_in_bulk_are_those_of_single_cells(void **state) {
    static const char *const NAMES[] = {"cobblestone_wall", "oak_fence", "glass_pane",
                                        "oak_stairs[facing=east]", "oak_fence_gate"};
    static const char *const CLUTTER[] = {"stone", "stone_brick_wall", "spruce_fence", "iron_bars",
                                          "spruce_stairs[facing=north]"};
    playground *game = *state;
    uint64_t seed = 3;
    for (size_t i = 0; i < 3 * LENGTH(NAMES); i++) {
        const char *name = NAMES[i % LENGTH(NAMES)];
        say(game, "fill -12 50 -12 12 80 12 air");
        for (int n = 0; n < 600; n++) {
            karst_pos at = random_pos(&seed, box_grown(MIDDLE, 1));
            say(game, "setblock %d %d %d %s", at.x, at.y, at.z,
                CLUTTER[(size_t)n % LENGTH(CLUTTER)]);
        }
        const char *const forms[] = {"fill -10 56 -10 10 70 10", "sphere 0 63 0 7",
                                     "replace -10 56 -10 10 70 10 air"};
        say(game, "%s %s", forms[i / LENGTH(NAMES)], name);
        assert_fitted(game, MIDDLE, chosen(game, name));
    }
}

static void a_paste_keeps_its_states_and_its_neighbours_answer(void **state) {
    playground *game = *state;
    say(game, "setblock 0 64 0 oak_fence");
    say(game, "setblock 1 64 0 torch");
    say(game, "copy 0 64 0 1 64 0");
    say(game, "setblock 31 80 0 oak_fence");
    say(game, "setblock 33 80 0 stone");
    say(game, "setblock 33 81 0 torch");
    say(game, "paste 32 80 0");
    expect_exactly(game, (karst_pos){31, 80, 0}, "oak_fence[east=true]");
    expect_exactly(game, (karst_pos){32, 80, 0}, "oak_fence");
    expect_exactly(game, (karst_pos){33, 80, 0}, "torch");
    expect_exactly(game, (karst_pos){33, 81, 0}, "air");
    assert_near(answered_number(game, "changed"), 4, 0);

    say(game, "move 0 63 0 1 63 0 900000000 east");
    expect_exactly(game, (karst_pos){1, 64, 0}, "air");
}

static void commands_work_on_the_selection(void **state) {
    playground *game = *state;
    assert_refused(game, "walls stone", "nothing is selected");
    assert_refused(game, "paste", "clipboard is empty");
    assert_refused(game, "copy 0 0 0 5000 100 5000", "too big");
    say(game, "pos1 0 70 0");
    say(game, "pos2 3 70 0");
    say(game, "expand 1 south");
    say(game, "fill oak_stairs[facing=north,half=top]");
    say(game, "replace oak_stairs[facing=east] stone");
    assert_near(answered_number(game, "changed"), 0, 0);
    say(game, "replace oak_stairs spruce_stairs");
    say(game, "rotate selection 90");
    expect_exactly(game, (karst_pos){1, 70, -1}, "spruce_stairs[facing=east,half=top]");
    say(game, "look 90 0");
    say(game, "move 10 right");
    say(game, "tp 0 70 10");
    say(game, "cut");
    assert_near(answered_number(game, "changed"), 8, 0);
    say(game, "rotate 180");
    say(game, "flip y");
    say(game, "paste");
    expect_exactly(game, (karst_pos){-2, 70, 8}, "spruce_stairs[facing=west]");
    assert_refused(game, "paste 1000000000 70 0", "outside the world");
    say(game, "line 0 200 0 -900 500 1500 glass");
    assert_near(answered_number(game, "changed"), 1501, 0);
    say(game, "cylinder 0 0 50 2 3 glass hollow");
    assert_near(answered_number(game, "changed"), 3 * 12, 0);
}

static void work_cancelled_at_any_point_changes_nothing(void **state) {
    static const char *const LINES[] = {"walls -5 60 -5 5 66 5 cobblestone_wall",
                                        "move -5 60 -5 5 66 5 3 east", "undo",
                                        "replace -5 60 -5 5 66 5 stone water"};
    playground *game = *state;
    for (size_t i = 0; i < LENGTH(LINES); i++) {
        uint64_t first, hash;
        assert_ok(karst_world_hash(game->world, MIDDLE, &first, &error));
        for (int calls = 0;; calls++) {
            int left = calls;
            karst_world_watch(game->world, (karst_watcher){count_down, &left});
            bool done = try_line(game, LINES[i], strlen(LINES[i]));
            karst_world_watch(game->world, (karst_watcher){0});
            assert_ok(karst_world_hash(game->world, MIDDLE, &hash, &error));
            assert_int_equal(hash != first, done);
            if (done)
                break;
            assert_non_null(strstr(game->answer.text, "cancelled"));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        yard_test(pasting_moving_and_stacking_match_the_reference),
        yard_test(shapes_match_the_reference),
        yard_test(joints_in_bulk_are_those_of_single_cells),
        yard_test(a_paste_keeps_its_states_and_its_neighbours_answer),
        yard_test(commands_work_on_the_selection),
        yard_test(work_cancelled_at_any_point_changes_nothing),
    };
    return yard_run(tests, LENGTH(tests));
}
