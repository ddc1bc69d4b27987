/* The toolkit of the menus: editing and shaping text, the focus, and the catalogue of blocks. */
#include <string.h>

#include "game/scratch_pack.h"
#include "support/test.h"
#include "ui/buttons.h"
#include "ui/catalogue.h"
#include "ui/editor.h"
#include "ui/shaping.h"
#include "ui/utf8.h"

enum { SIZE = 20, LIST_LENGTH = 30, ROW = 40, VIEW_HEIGHT = 200 };

static gpu *device;
static pen draw = {.width = 800, .height = 600, .scale = 1};

static int set_up(void **state) {
    (void)state;
    assert_ok(device = gpu_create_headless(GPU_API_GLES, &error));
    assert_ok(draw.flat = canvas_create(device, &error));
    assert_ok(draw.letters = font_create(draw.flat, &error));
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    font_destroy(draw.letters);
    canvas_destroy(draw.flat);
    gpu_destroy(device);
    return 0;
}

static void the_editor_works_by_letters_and_words(void **state) {
    (void)state;
    editor line = {0};
    editor_set(&line, "\xef\xbb\xbf"
                      "fill Ho\u0308hle\r\n世界\xff\r\n");
    assert_string_equal(line.bytes, "fill Ho\u0308hle 世界");
    editor_erase(&line, EDITOR_BACK);
    editor_move(&line, EDITOR_WORD_BACK, false);
    editor_move(&line, EDITOR_WORD_BACK, false);
    editor_move(&line, EDITOR_FORWARD, false);
    editor_erase(&line, EDITOR_FORWARD);
    assert_string_equal(line.bytes, "fill Hhle 世");
    editor_move(&line, EDITOR_WORD_FORWARD, true);
    editor_insert(&line, "ütte");
    assert_string_equal(line.bytes, "fill Hütte 世");
    editor_select_word(&line);
    editor_erase(&line, EDITOR_BACK);
    assert_string_equal(line.bytes, "fill  世");
}

static void any_editing_leaves_whole_characters(void **state) {
    (void)state;
    static const char *const pieces[] = {"a", " ", "é", "世", "\u0301", "😀", "\x80", "\xe4\xb8"};
    editor line = {0};
    uint64_t random = 1;
    for (int round = 0; round < 3000; round++) {
        char typed[600] = "", *end = typed;
        for (int count = random_between(&random, 0, 140); count > 0; count--)
            end = stpcpy(end, pieces[random_next(&random) % LENGTH(pieces)]);
        editor_step step = (editor_step)random_between(&random, 0, round % 200 ? 3 : EDITOR_END);
        int deed = random_between(&random, 0, 3);
        if (deed == 0)
            editor_insert(&line, typed);
        else if (deed == 1)
            editor_erase(&line, step);
        else
            editor_move(&line, step, deed == 2);
        size_t length = strnlen(line.bytes, EDITOR_CAPACITY);
        assert_true(length < EDITOR_CAPACITY && editor_selection(&line).end <= length);
        assert_int_not_equal(line.bytes[line.cursor] & 0xc0, 0x80);
        for (size_t at = 0; round % 20 == 0 && at < length;)
            assert_int_not_equal(utf8_next(line.bytes, length, &at), REPLACEMENT_CHARACTER);
    }
}

static void cursors_follow_the_direction_of_each_script(void **state) {
    (void)state;
    text latin = text_of("office", SIZE), hebrew = text_of("שלום", SIZE);
    for (size_t at = 0; at < latin.length; at++) {
        int x = font_cursor_x(draw.letters, latin, at);
        assert_true(x < font_cursor_x(draw.letters, latin, at + 1));
        assert_int_equal(font_cursor_at(draw.letters, latin, x), at);
    }
    assert_int_equal(font_cursor_x(draw.letters, hebrew, 0), font_width(draw.letters, hebrew));
    assert_int_equal(font_cursor_x(draw.letters, hebrew, hebrew.length), 0);
}

static void arabic_letters_join(void **state) {
    (void)state;
    typefaces *family;
    assert_ok(family = typefaces_open(&error));
    shaped_line alone = {0}, thrice = {0};
    shaped_line_set(&alone, family, text_of("ه", SIZE));
    shaped_line_set(&thrice, family, text_of("ههه", SIZE));
    assert_int_equal(thrice.glyph_count, 3);
    for (size_t i = 0; i < thrice.glyph_count; i++)
        assert_int_not_equal(thrice.glyphs[i].index, alone.glyphs[0].index);
    shaped_line_clear(&alone);
    shaped_line_clear(&thrice);
    typefaces_close(family);
}

/* A list of buttons, with a slider below it. */
typedef struct form {
    ui page;
    ui_scroll scroll;
    int pressed, step;
} form;

static void run(form *shown, input_event event) {
    ui_begin(&shown->page, &draw, &event);
    canvas_rect room = ui_scroll_begin(&shown->page, &shown->scroll,
                                       (canvas_rect){0, 0, 400, VIEW_HEIGHT}, LIST_LENGTH * ROW);
    for (int i = 1; i <= LIST_LENGTH; i++)
        if (ui_button(&shown->page, pen_cut_top(&draw, &room, ROW), "", UI_PLAIN))
            shown->pressed = i;
    ui_scroll_end(&shown->page);
    ui_slider(&shown->page, (ui_row){{0, VIEW_HEIGHT, 400, ROW}, "", NULL}, &shown->step, 10, "");
    ui_end(&shown->page);
}

static void press(form *shown, input_key key, input_nav nav, int times) {
    while (times-- > 0)
        run(shown, (input_event){INPUT_PRESS, key, .nav = nav});
}

static void drag(form *shown, input_point from, input_point to) {
    run(shown, (input_event){INPUT_PRESS, INPUT_BUTTON_LEFT, .pointer = from});
    run(shown, (input_event){INPUT_MOTION, .pointer = to});
    run(shown, (input_event){INPUT_RELEASE, INPUT_BUTTON_LEFT, .pointer = to});
}

static void a_gamepad_reaches_every_control(void **state) {
    (void)state;
    form shown = {0};
    for (int i = 1; i <= LIST_LENGTH; i++) {
        press(&shown, INPUT_PAD_A, INPUT_NAV_ACCEPT, 1);
        assert_int_equal(shown.pressed, i);
        assert_in_range(shown.page.focus.rect.y, 0, VIEW_HEIGHT - ROW);
        press(&shown, INPUT_PAD_DOWN, INPUT_NAV_DOWN, 1);
    }
    press(&shown, INPUT_PAD_RIGHT, INPUT_NAV_RIGHT, 12);
    press(&shown, INPUT_PAD_LEFT, INPUT_NAV_LEFT, 3);
    assert_int_equal(shown.step, 7);
    press(&shown, INPUT_PAD_UP, INPUT_NAV_UP, 2);
    press(&shown, INPUT_PAD_A, INPUT_NAV_ACCEPT, 1);
    assert_int_equal(shown.pressed, LIST_LENGTH - 1);
}

static void clicks_land_only_on_what_shows(void **state) {
    (void)state;
    form shown = {0};
    const input_point top = {50, 5}, below = {50, VIEW_HEIGHT + 2 * ROW};
    drag(&shown, below, below);
    drag(&shown, top, below);
    assert_int_equal(shown.pressed, 0);
    drag(&shown, (input_point){405, 5}, (input_point){405, 500});
    drag(&shown, top, top);
    assert_int_equal(shown.pressed, LIST_LENGTH - VIEW_HEIGHT / ROW + 1);
    drag(&shown, (input_point){180, VIEW_HEIGHT + 9}, (input_point){700, 0});
    assert_int_equal(shown.step, 10);
}

static bool finds(catalogue *stock, const char *words, const char *name) {
    karst_block block;
    assert_ok(karst_blocks_parse(stock->source.blocks, name, &block, &error));
    catalogue_find(stock, CATALOGUE_ALL, words);
    for (size_t i = 0; i < stock->found_count; i++)
        if (stock->found[i] == block)
            return true;
    return false;
}

static void the_catalogue_offers_every_block_and_keeps_the_palette_apart(void **state) {
    (void)state;
    static catalogue stock;
    pack_set *packs;
    karst_blocks *blocks;
    size_t count;
    const char *const folders[] = {BASE_PACK, KARST_SOURCE_DIR "/examples/islands"};
    assert_ok(packs = pack_load(folders, LENGTH(folders), &error));
    const karst_block_def *defs = pack_blocks(packs, &count);
    assert_ok(blocks = karst_blocks_create(NULL, defs, count, &error));
    catalogue_fill(&stock, (icon_source){packs, blocks});
    assert_true(finds(&stock, "", "torch") && !finds(&stock, "", "wall_torch"));
    assert_true(finds(&stock, "STAIRS oak", "oak_stairs") && !finds(&stock, "oak", "stone"));
    assert_true(finds(&stock, "other", "moonstone") && !finds(&stock, "red", "lever"));
    assert_true(finds(&stock, "#ff0040", "color[rgb=ff0040]") && !finds(&stock, "", "color"));
    size_t in_groups = 0;
    for (size_t group = 0; group < stock.group_count; group++) {
        catalogue_find(&stock, (int)group, "");
        in_groups += stock.found_count;
        if (stock.groups[group].every_state)
            assert_int_equal(stock.found_count, 737);
    }
    assert_int_equal(in_groups, stock.count);
    karst_blocks_destroy(blocks);
    pack_destroy(packs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_editor_works_by_letters_and_words),
        cmocka_unit_test(any_editing_leaves_whole_characters),
        cmocka_unit_test(cursors_follow_the_direction_of_each_script),
        cmocka_unit_test(arabic_letters_join),
        cmocka_unit_test(a_gamepad_reaches_every_control),
        cmocka_unit_test(clicks_land_only_on_what_shows),
        cmocka_unit_test(the_catalogue_offers_every_block_and_keeps_the_palette_apart),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
