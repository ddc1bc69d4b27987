/* The sieve takes out most quads, and none that show. */
#include "support/test.h"

#include "common/geometry.h"
#include "library/hills.h"
#include "stage.h"

static picture sifted, whole;

/* Every kind of quad that a chunk can have, in heaps that hide each other. */
static void build_clutter(stage *set, uint64_t *seed) {
    static const char *const kinds[] = {"stone", "oak_leaves",        "glass",     "oak_stairs",
                                        "water", "red_stained_glass", "oak_fence", "glowstone",
                                        "lava",  "spruce_leaves"};
    const karst_box room = {{-40, 21, -40}, {40, 32, 40}};
    stage_fill(set, (karst_pos){-48, 20, -48}, (karst_pos){48, 20, 48}, "grass_block");
    stage_fill(set, (karst_pos){-9, 21, -9}, (karst_pos){9, 21, 9}, "short_grass");
    for (size_t i = 0; i < 16 * LENGTH(kinds); i++) {
        karst_pos low = random_pos(seed, room);
        karst_pos high = random_pos(seed, (karst_box){low, pos_plus(low, (karst_pos){6, 6, 6})});
        stage_fill(set, low, high, kinds[i % LENGTH(kinds)]);
    }
}

static void pose(stage *set, uint64_t *seed) {
    set->frame.camera = (render_camera){
        {random_real(seed, -45, 45), random_real(seed, 21, 36), random_real(seed, -45, 45)},
        random_real(seed, 0, 360),
        random_real(seed, -50, 20),
        /* Narrow views bring out the holes in leaves. */
        random_real(seed, 8, 100),
    };
    set->frame.surface.width = STAGE_WIDTH - random_between(seed, 0, 17);
}

static void every_instruction_set_keeps_the_picture(void **state) {
    stage *set = *state;
    if (!gpu_is_software(set->device))
        skip();
    uint64_t seed = 1;
    build_clutter(set, &seed);
    stage_load(set, (karst_vec3){0, 30, 0});
    set->frame.backdrop = stage_magenta;
    size_t chosen = 0, drawn = 0;
    for (int i = 0; i < 20; i++) {
        pose(set, &seed);
        set->frame.no_culling = true;
        stage_shoot(set, &whole);
        set->frame.no_culling = false;
        for (karst_simd simd = KARST_SIMD_PLAIN; simd < KARST_SIMD_COUNT; simd++) {
            if (!karst_simd_available(simd))
                continue;
            set->frame.simd = simd;
            sifted = whole;
            stage_shoot(set, &sifted);
            assert_int_equal(picture_differences(&sifted, &whole, 0), 0);
            chosen += renderer_stats(set->renderer).quads_chosen;
            drawn += renderer_stats(set->renderer).quads_drawn;
        }
    }
    assert_in_range(drawn, 1, chosen / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {stage_test(every_instruction_set_keeps_the_picture)};
    return stage_run(tests, LENGTH(tests));
}
