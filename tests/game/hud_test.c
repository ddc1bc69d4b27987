/* The HUD over a plain grey picture. */
#include <string.h>

#include "game/scratch_pack.h"
#include "support/test.h"
#include "ui/hud.h"
#include "ui/notices.h"

enum { WIDTH = 1280, HEIGHT = 800, GREY = 102 };
static const double LATER = 1000; /* when the controls and the title have faded */

typedef struct fixture {
    pack_set *packs;
    karst_blocks *blocks;
    gpu *device;
    gpu_surface surface;
    pen draw;
    hud hud;
    notices news;
    karst_player_state player;
    uint8_t pixels[HEIGHT][WIDTH][4];
} fixture;

static int set_up(void **state) {
    static fixture made = {.surface = {.width = WIDTH, .height = HEIGHT}};
    size_t count;
    assert_ok(made.packs = pack_load((const char *[]){BASE_PACK}, 1, &error));
    const karst_block_def *defs = pack_blocks(made.packs, &count);
    assert_ok(made.blocks = karst_blocks_create(NULL, defs, count, &error));
    assert_ok(made.device = gpu_create_headless(GPU_API_GLES, &error));
    assert_ok(made.surface.target = gpu_target_create(made.device, WIDTH, HEIGHT, &error));
    made.draw = (pen){.width = WIDTH, .height = HEIGHT};
    assert_ok(made.draw.flat = canvas_create(made.device, &error));
    assert_ok(made.draw.letters = font_create(made.draw.flat, &error));
    made.hud.icons = (icon_source){made.packs, made.blocks};
    *state = &made;
    return 0;
}

static int tear_down(void **state) {
    fixture *made = *state;
    font_destroy(made->draw.letters);
    canvas_destroy(made->draw.flat);
    gpu_target_destroy(made->surface.target);
    gpu_destroy(made->device);
    karst_blocks_destroy(made->blocks);
    pack_destroy(made->packs);
    return 0;
}

static void draw_over(fixture *made, double density, double now) {
    canvas_begin(made->draw.flat, made->surface);
    made->draw.scale = pen_choose_scale(made->surface, density, 1);
    hud_draw(&made->hud, &made->draw, &(hud_frame){.now = now, .player = &made->player});
    notices_draw(&made->news, &made->draw, now, hud_top(&made->draw));
    canvas_end(made->draw.flat);
}

static void draw(fixture *made, double density, double now) {
    const float grey = GREY / 255.0F;
    gpu_pass_begin(made->device, &(gpu_pass){made->surface, true, {grey, grey, grey}});
    gpu_pass_end(made->device);
    draw_over(made, density, now);
    gpu_read_pixels(made->device, made->surface, &made->pixels[0][0][0]);
}

/* How far across the picture is drawn on, between two rows. */
static int drawn_width(const fixture *made, int top, int bottom) {
    int32_t left = WIDTH, right = -1;
    for (int y = top; y < bottom; y++)
        for (int x = 0; x < WIDTH; x++)
            if (made->pixels[y][x][1] != GREY) {
                left = x < left ? x : left;
                right = x > right ? x : right;
            }
    return right < left ? 0 : right + 1 - left;
}

static int notice_width(const fixture *made) {
    return drawn_width(made, HEIGHT * 6 / 10, HEIGHT * 8 / 10);
}

static void text_and_hotbar_grow_with_the_display(void **state) {
    fixture *made = *state;
    notices_tell(&made->news, LATER, "Höhle, Миры");
    draw(made, 1.5, LATER);
    int hotbar = drawn_width(made, HEIGHT - 50, HEIGHT), words = notice_width(made);
    assert_true(hotbar > 0 && words > 0);
    draw(made, 2, LATER);
    assert_in_range(100 * drawn_width(made, HEIGHT - 50, HEIGHT) / hotbar, 131, 135);
    assert_in_range(100 * notice_width(made) / words, 123, 143);
    draw(made, 2, 2 * LATER);
    assert_int_equal(notice_width(made), 0);
}

static void a_long_warning_of_any_bytes_stays_in_the_window(void **state) {
    fixture *made = *state;
    char message[512] = {0};
    uint64_t random = 1;
    for (size_t i = 0; i < sizeof message - 1; i++)
        message[i] = (char)random_between(&random, 1, 255);
    notices_warn(&made->news, 3 * LATER, message);
    draw(made, 2, 3 * LATER);
    assert_in_range(notice_width(made), WIDTH / 2, WIDTH - 1);
}

static void the_picture_is_the_same_after_the_atlas_has_filled(void **state) {
    static uint8_t before[HEIGHT][WIDTH][4];
    fixture *made = *state;
    for (int slot = 1; slot < KARST_HOTBAR_SIZE; slot++)
        made->player.hotbar[slot] = (karst_block)slot;
    draw(made, 2, 4 * LATER);
    memcpy(before, made->pixels, sizeof before);
    for (int step = 0; step < 36; step++)
        draw_over(made, 1.1 + step / 40.0, 4 * LATER);
    draw(made, 2, 4 * LATER);
    draw(made, 2, 4 * LATER);
    assert_memory_equal(before, made->pixels, sizeof before);
}

static void blocks_of_one_texture_or_one_shape_have_different_icons(void **state) {
    static const char *const names[] = {"air",       "oak_planks", "oak_slab", "oak_stairs",
                                        "oak_fence", "oak_door",   "red_wool", "blue_wool",
                                        "red_bed",   "poppy"};
    enum { ROWS = 60 };
    static uint8_t seen[LENGTH(names)][ROWS][WIDTH][4];
    fixture *made = *state;
    for (size_t i = 0; i < LENGTH(names); i++) {
        assert_ok(karst_blocks_parse(made->blocks, names[i], &made->player.hotbar[1], &error));
        draw(made, 1, 5 * LATER);
        memcpy(seen[i], made->pixels[HEIGHT - ROWS], sizeof seen[i]);
        for (size_t earlier = 0; earlier < i; earlier++)
            assert_int_not_equal(memcmp(seen[i], seen[earlier], sizeof seen[i]), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_and_hotbar_grow_with_the_display),
        cmocka_unit_test(a_long_warning_of_any_bytes_stays_in_the_window),
        cmocka_unit_test(the_picture_is_the_same_after_the_atlas_has_filled),
        cmocka_unit_test(blocks_of_one_texture_or_one_shape_have_different_icons),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
