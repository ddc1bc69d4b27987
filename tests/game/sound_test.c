/* The mixer's output, measured as an ear would judge it. */
#include "app/soundscape.h"
#include "support/test.h"

enum { FRAMES = SOUND_RATE / 2, LEFT = 0, RIGHT = 1 };

static mixer desk;
static float heard[FRAMES][SOUND_CHANNELS];

static void listen(void) {
    mixer_render(&desk, (float *)heard, FRAMES);
}

static void start(surroundings place) {
    desk = (mixer){.volume = 1, .place = place};
    desk.loudness.level = 1;
}

static void hear(cue asked) {
    mixer_play(&desk, asked);
    listen();
}

static double loudness(int side) {
    double sum = 0;
    for (int i = 0; i < FRAMES; i++)
        sum += heard[i][side] * heard[i][side];
    return sqrt(sum / FRAMES);
}

/* Roughly the mean pitch, in hertz. */
static double brightness(void) {
    double sum = 0;
    for (int i = 1; i < FRAMES; i++)
        sum += pow(heard[i][LEFT] - heard[i - 1][LEFT], 2);
    return sqrt(sum / FRAMES) / loudness(LEFT) * SOUND_RATE / SOUND_TAU;
}

static float peak_of(int first, int end) {
    float peak = 0;
    for (int i = first; i < end; i++) {
        assert_true(isfinite(heard[i][LEFT] + heard[i][RIGHT]));
        peak = fmaxf(peak, fmaxf(fabsf(heard[i][LEFT]), fabsf(heard[i][RIGHT])));
    }
    return peak;
}

static void every_sound_starts_softly_is_heard_and_ends(void **state) {
    (void)state;
    for (int i = 0; i < CUE_KIND_COUNT * PACK_SOUND_COUNT; i++) {
        start((surroundings){0});
        mixer_play(&desk, (cue){(cue_kind)(i / PACK_SOUND_COUNT),
                                (pack_sound)(i % PACK_SOUND_COUNT), .gain = 1});
        float peak = 0, last = 0;
        for (int block = 0; desk.voice_count > 0; block++) {
            assert_true(block < 4 * SOUND_RATE / SOUND_BLOCK);
            mixer_render(&desk, (float *)heard, SOUND_BLOCK);
            assert_true(block > 0 || peak_of(0, 1) < 1e-3);
            last = peak_of(0, SOUND_BLOCK);
            peak = fmaxf(peak, last);
        }
        assert_true(peak > 0.03 && peak < 1 && last < 1e-3);
    }
}

static void no_two_steps_are_the_same(void **state) {
    (void)state;
    start((surroundings){0});
    hear((cue){CUE_STEP, PACK_SOUND_WOOD, .gain = 1});
    double first = brightness();
    hear((cue){CUE_STEP, PACK_SOUND_WOOD, .gain = 1});
    assert_true(fabs(brightness() / first - 1) > 0.002 && fabs(brightness() / first - 1) < 0.5);
}

static void glass_is_brighter_than_cloth_and_water_muffles_it(void **state) {
    (void)state;
    start((surroundings){0});
    hear((cue){CUE_DIG, PACK_SOUND_CLOTH, .gain = 1});
    double cloth = brightness();
    hear((cue){CUE_DIG, PACK_SOUND_GLASS, .gain = 1});
    double glass = brightness();
    desk.place.submerged = 1;
    listen();
    hear((cue){CUE_DIG, PACK_SOUND_GLASS, .gain = 1});
    assert_true(glass > 3 * cloth && glass > 5 * brightness());
}

static void a_sound_comes_from_its_side_and_fades_with_distance(void **state) {
    (void)state;
    const cue knock = {CUE_PLACE, PACK_SOUND_STONE, .gain = 1};
    start((surroundings){0});
    hear(cue_from(knock, (karst_vec3){3, 0, 0}, (render_camera){.yaw = 0}));
    double nearby = loudness(RIGHT);
    assert_true(nearby > 3 * loudness(LEFT));
    hear(cue_from(knock, (karst_vec3){60, 0, 0}, (render_camera){.yaw = 180}));
    assert_true(loudness(LEFT) > 3 * loudness(RIGHT) && loudness(LEFT) < nearby / 3);
}

static void a_din_does_not_clip(void **state) {
    (void)state;
    start((surroundings){1, 1, 0});
    for (int i = 0; i < 500; i++)
        mixer_play(&desk, (cue){CUE_PLACE, PACK_SOUND_WOOD, 5, 1});
    listen();
    assert_true(peak_of(0, FRAMES) > 0.5 && peak_of(0, FRAMES) < 0.95);
}

static void a_pause_fades_to_silence(void **state) {
    (void)state;
    start((surroundings){.wind = 1});
    listen();
    desk.volume = 0;
    hear((cue){CUE_DIG, PACK_SOUND_STONE, .gain = 1});
    assert_true(peak_of(0, SOUND_RATE / 100) > 0.01);
    assert_true(peak_of(SOUND_RATE / 5, FRAMES) == 0 && mixer_is_silent(&desk));
}

static void the_size_of_the_buffer_changes_nothing(void **state) {
    (void)state;
    static float pieces[FRAMES][SOUND_CHANNELS];
    const cue splash = {CUE_SPLASH, PACK_SOUND_WATER, .gain = 1};
    start((surroundings){0.5F, 0.5F, 0.5F});
    hear(splash);
    start((surroundings){0.5F, 0.5F, 0.5F});
    mixer_play(&desk, splash);
    uint64_t seed = 1;
    for (int done = 0, count; done < FRAMES; done += count) {
        count = random_between(&seed, 0, FRAMES - done < 300 ? FRAMES - done : 300);
        mixer_render(&desk, (float *)(pieces + done), (size_t)count);
    }
    assert_memory_equal(pieces, heard, sizeof heard);
}

static void wind_and_caves_follow_the_place(void **state) {
    (void)state;
    surroundings field = surroundings_of((whereabouts){.height = 100, .sky = 1});
    assert_true(field.wind > 0 && field.cave == 0);
    assert_true(surroundings_of((whereabouts){.height = 900, .sky = 1}).wind > 2 * field.wind);
    assert_true(surroundings_of((whereabouts){100, .speed = 50, .sky = 1}).wind > 2 * field.wind);
    surroundings room = surroundings_of((whereabouts){100, .depth = 2, .sky = 0.5});
    assert_true(room.wind < field.wind / 4 && room.cave == 0);
    surroundings cave = surroundings_of((whereabouts){40, .depth = 60});
    assert_true(cave.wind == 0 && cave.cave == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sound_starts_softly_is_heard_and_ends),
        cmocka_unit_test(no_two_steps_are_the_same),
        cmocka_unit_test(glass_is_brighter_than_cloth_and_water_muffles_it),
        cmocka_unit_test(a_sound_comes_from_its_side_and_fades_with_distance),
        cmocka_unit_test(a_din_does_not_clip),
        cmocka_unit_test(a_pause_fades_to_silence),
        cmocka_unit_test(the_size_of_the_buffer_changes_nothing),
        cmocka_unit_test(wind_and_caves_follow_the_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
