/* The lighter against the plain flood fill, at every instruction set. */
#include "library/light_reference.h"
#include "light/light.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

/* A scene is 3 x 3 x 3 chunks. The reference takes the part within reach of the middle one. */
enum { SIDE = 3 * CHUNK_SIZE, MIDDLE = CHUNK_SIZE, FIRST = MIDDLE - KARST_LIGHT_MAX };
enum { SPAN = CHUNK_SIZE + 2 * KARST_LIGHT_MAX, LAST = FIRST + SPAN - 1 };

/* Beyond the usual blocks: a lamp that casts no shade, then some with every loss and glow. */
enum { CLEAR_LAMP = TEST_BLOCK_COUNT + 1, ODD_BLOCK_COUNT = 32 };
enum { LAST_BLOCK = CLEAR_LAMP + ODD_BLOCK_COUNT };

typedef struct scene {
    karst_blocks *blocks;
    lighter *lighters[KARST_SIMD_COUNT];
    karst_block cells[SIDE][SIDE][SIDE]; /* [y][z][x] */
    column *columns[3][3];
    karst_light_field field;
} scene;

static karst_blocks *create_blocks(void) {
    karst_block_def defs[LAST_BLOCK];
    memcpy(defs, test_block_defs(), TEST_BLOCK_COUNT * sizeof *defs);
    defs[CLEAR_LAMP - 1] =
        (karst_block_def){.name = "clear_lamp", .pass = KARST_PASS_BLENDED, .glow = {15, 13, 9}};
    char names[ODD_BLOCK_COUNT][3];
    uint64_t seed = 1;
    for (int i = 0; i < ODD_BLOCK_COUNT; i++) {
        memcpy(names[i], (char[]){(char)('a' + i / 16), (char)('a' + i % 16), 0}, 3);
        karst_block_def *def = &defs[CLEAR_LAMP + i];
        *def = (karst_block_def){.name = names[i], .pass = KARST_PASS_BLENDED};
        for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++)
            def->dims[channel] = (uint8_t)(i < 16 ? (i + channel * (i % 3)) % 16 : i % 4);
        for (int colour = 0; i >= 16 && colour < 3; colour++)
            def->glow[colour] = (uint8_t)(colour == i % 3 ? i % 16 : random_between(&seed, 0, 15));
    }
    karst_blocks *blocks = NULL;
    assert_ok(blocks = karst_blocks_create(NULL, defs, LENGTH(defs), &error));
    return blocks;
}

static int begin(void **state) {
    scene *place = calloc(1, sizeof *place);
    assert_non_null(place);
    place->blocks = create_blocks();
    for (karst_simd simd = KARST_SIMD_PLAIN; simd < KARST_SIMD_COUNT; simd++)
        if (karst_simd_available(simd))
            assert_non_null(place->lighters[simd] = lighter_create(NULL, simd));
    *state = place;
    return 0;
}

static int end(void **state) {
    scene *place = *state;
    for (int simd = 0; simd < KARST_SIMD_COUNT; simd++)
        lighter_destroy(place->lighters[simd]);
    for (int at = 0; at < 9; at++)
        column_release(place->columns[at / 3][at % 3]);
    karst_blocks_destroy(place->blocks);
    free(place);
    return 0;
}

static void fill(scene *place, karst_box box, karst_block block) {
    for (int y = max_i32(box.min.y, 0); y <= min_i32(box.max.y, SIDE - 1); y++)
        for (int z = max_i32(box.min.z, 0); z <= min_i32(box.max.z, SIDE - 1); z++)
            for (int x = max_i32(box.min.x, 0); x <= min_i32(box.max.x, SIDE - 1); x++)
                place->cells[y][z][x] = block;
}

/* Ground up to below `height`, and air from there. */
static void flatten(scene *place, int height) {
    memset(place->cells, 0, sizeof place->cells);
    fill(place, (karst_box){{0, 0, 0}, {SIDE, height - 1, SIDE}}, STONE);
}

/* The scene's top chunks go `lift` chunks higher than they lie. */
static column *build_column(const scene *place, int column_x, int column_z, int lift) {
    column *stack = column_create(NULL);
    for (int level = 0; level < 3; level++) {
        karst_block cells[CHUNK_VOLUME];
        for (int row = 0; row < CHUNK_AREA; row++)
            memcpy(&cells[row * CHUNK_SIZE],
                   &place->cells[level * CHUNK_SIZE + row / CHUNK_SIZE]
                                [column_z * CHUNK_SIZE + row % CHUNK_SIZE][column_x * CHUNK_SIZE],
                   CHUNK_SIZE * sizeof *cells);
        assert_true(column_put(NULL, stack, level == 2 ? level + lift : level,
                               chunk_of_cells(place->blocks, cells)));
    }
    column_find_tops(stack, place->blocks);
    return stack;
}

static neighbourhood build(scene *place, int lift) {
    neighbourhood around = {.blocks = place->blocks, .y = 1};
    for (int z = 0; z < 3; z++)
        for (int x = 0; x < 3; x++) {
            column_release(place->columns[z][x]);
            around.columns[z][x] = place->columns[z][x] = build_column(place, x, z, lift);
        }
    return around;
}

static void assert_field_is(const scene *place, const karst_light *expected, karst_simd simd) {
    for (int y = -1; y <= CHUNK_SIZE; y++)
        for (int z = -1; z <= CHUNK_SIZE; z++)
            for (int x = -1; x <= CHUNK_SIZE; x++) {
                karst_block block = place->cells[MIDDLE + y][MIDDLE + z][MIDDLE + x];
                if (block_info_of(place->blocks, block)->opaque)
                    continue;
                enum { AT = KARST_LIGHT_MAX };
                karst_light want = expected[((AT + y) * SPAN + AT + z) * SPAN + AT + x];
                karst_light got = karst_light_field_at(&place->field, x, y, z);
                for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++)
                    if (got.levels[channel] != want.levels[channel])
                        fail_msg("%s: channel %d at %d %d %d is %d, not %d", karst_simd_name(simd),
                                 channel, x, y, z, got.levels[channel], want.levels[channel]);
            }
}

static void assert_matches_reference(scene *place, const neighbourhood *around) {
    static karst_block part[SIDE - FIRST][SPAN][SPAN];
    for (int y = FIRST; y < SIDE; y++)
        for (int z = FIRST; z <= LAST; z++)
            memcpy(part[y - FIRST][z - FIRST], &place->cells[y][z][FIRST], sizeof **part);
    karst_light *expected =
        light_reference(place->blocks, (karst_block *)part, (karst_pos){SPAN, SIDE - FIRST, SPAN});
    for (karst_simd simd = 0; simd < KARST_SIMD_COUNT; simd++)
        if (place->lighters[simd]) {
            memset(&place->field, 0x55, sizeof place->field);
            lighter_run(place->lighters[simd], around, &place->field);
            assert_field_is(place, expected, simd);
        }
    free(expected);
}

static void check(scene *place) {
    neighbourhood around = build(place, 0);
    assert_matches_reference(place, &around);
}

static karst_box random_box(uint64_t *seed, int largest) {
    karst_pos min = {random_between(seed, FIRST - 4, LAST),
                     random_between(seed, FIRST - 4, LAST + 4),
                     random_between(seed, FIRST - 4, LAST)};
    return (karst_box){min,
                       {min.x + random_between(seed, 0, largest),
                        min.y + random_between(seed, 0, largest / 2),
                        min.z + random_between(seed, 0, largest)}};
}

/* Few kinds of block in each, so that the short cuts are taken as well as the long way. */
static void scatter(scene *place, uint64_t *seed) {
    flatten(place, random_between(seed, 0, 3) ? random_between(seed, FIRST - 4, LAST + 4) : SIDE);
    for (int i = random_between(seed, 0, 80); i > 0; i--)
        fill(place, random_box(seed, 30), random_between(seed, 0, 2) ? KARST_AIR : STONE);
    for (int kinds = random_between(seed, 0, 6); kinds > 0; kinds--) {
        karst_block block = (karst_block)random_between(seed, GLOWSTONE, LAST_BLOCK);
        int largest = random_between(seed, 0, 1) * random_between(seed, 0, 30);
        for (int i = 1 << random_between(seed, 0, largest ? 4 : 9); i > 0; i--)
            fill(place, random_box(seed, largest), block);
    }
}

static void random_scenes_match_the_reference(void **state) {
    for (uint64_t seed = 0; seed < 24; seed++) {
        scatter(*state, &(uint64_t){seed});
        check(*state);
    }
}

static void every_block_at_once_matches_the_reference(void **state) {
    scene *place = *state;
    uint64_t seed = 1;
    flatten(place, 0);
    for (int i = 0; i < 6000; i++)
        fill(place, random_box(&seed, 2), (karst_block)(i % (LAST_BLOCK + 1)));
    check(place);
}

/* A lamp by each face, edge and corner: inside, on the border, and to either side of its reach. */
static void lamps_at_the_borders_match_the_reference(void **state) {
    scene *place = *state;
    const int offsets[] = {0, 1, 2, 5, 8, 15, 16};
    for (size_t i = 0; i < LENGTH(offsets); i++) {
        const int at[] = {MIDDLE - offsets[i], MIDDLE + 16, MIDDLE + CHUNK_MASK + offsets[i]};
        flatten(place, 0);
        for (int side = 0; side < 27; side++)
            if (side != 13)
                place->cells[at[side / 9]][at[side / 3 % 3]][at[side % 3]] = GLOWSTONE;
        check(place);
    }
}

static void sky_light_comes_down_a_shaft_from_as_far_as_it_can(void **state) {
    scene *place = *state;
    for (int ground = LAST - 1; ground <= LAST + 1; ground++) {
        flatten(place, ground);
        fill(place, (karst_box){{40, 0, 40}, {40, ground - 2, 40}}, KARST_AIR);
        place->cells[ground - 1][40][40] = WATER;
        check(place);
        assert_int_equal(karst_light_field_at(&place->field, 8, CHUNK_SIZE, 8).levels[0],
                         LAST + 1 - ground);
    }
}

static void a_roof_far_above_casts_its_shade(void **state) {
    scene *place = *state;
    flatten(place, MIDDLE + 4);
    fill(place, (karst_box){{20, SIDE - 1, 25}, {58, SIDE - 1, 70}}, STONE);
    neighbourhood around = build(place, 300);
    assert_matches_reference(place, &around);
    assert_int_equal(karst_light_field_at(&place->field, 8, 8, 16).levels[0], 0);
}

static void light_passes_under_the_world(void **state) {
    scene *place = *state;
    flatten(place, 0);
    fill(place, (karst_box){{36, MIDDLE, 36}, {60, MIDDLE, 60}}, STONE);
    place->cells[MIDDLE][40][40] = BLUE_LAMP;
    neighbourhood around = build(place, 0);
    column *middle = place->columns[1][1];
    assert_true(column_put(NULL, middle, 0, chunk_retain(column_chunk(middle, 1))));
    assert_true(column_put(NULL, middle, 1, chunk_of_air()));
    column_find_tops(middle, place->blocks);
    around.y = 0;
    assert_matches_reference(place, &around);
}

static void assert_even(scene *place, int sky) {
    check(place);
    for (int channel = 0; channel < KARST_CHANNEL_COUNT; channel++) {
        assert_true(place->field.channels[channel].even);
        assert_int_equal(place->field.channels[channel].level, channel == 0 ? sky : 0);
    }
}

static void open_hills_and_dark_caves_are_even(void **state) {
    scene *place = *state;
    flatten(place, 0);
    assert_even(place, KARST_LIGHT_MAX);
    for (int x = 0; x < SIDE; x++)
        fill(place, (karst_box){{x, 0, 0}, {x, x, SIDE}}, DIRT);
    place->cells[40][40][40] = GLASS;
    assert_even(place, KARST_LIGHT_MAX);
    flatten(place, MIDDLE + CHUNK_SIZE + 4);
    fill(place, (karst_box){{25, 40, 40}, {70, 50, 50}}, KARST_AIR);
    place->cells[45][45][FIRST + 2] = GLOWSTONE;
    assert_even(place, 0);
}

static int count_lit(const karst_light_field *field) {
    const karst_light_channel *red = &field->channels[KARST_CHANNEL_RED];
    if (red->even)
        return red->level > 0 ? CHUNK_VOLUME : 0;
    int count = 0;
    for (int i = 0; i < CHUNK_VOLUME; i++)
        count +=
            karst_light_field_at(field, i % CHUNK_SIZE, i / CHUNK_AREA, i / CHUNK_SIZE % CHUNK_SIZE)
                .levels[KARST_CHANNEL_RED] > 0;
    return count;
}

typedef struct lamp_cost {
    light_reads reads;
    int lit_cells;
} lamp_cost;

/* Lights every chunk around the scene's middle one. Only the middle column may hold anything. */
static lamp_cost light_all_chunks(scene *place, lighter *work) {
    light_reads before = lighter_reads(work);
    int lit_cells = 0;
    for (int at = 0; at < 27; at++) {
        neighbourhood around = {.blocks = place->blocks, .y = at / 9};
        for (int i = 0; i < 9; i++)
            around.columns[i / 3][i % 3] = place->columns[i == at % 9][i == at % 9];
        lighter_run(work, &around, &place->field);
        lit_cells += count_lit(&place->field);
    }
    light_reads after = lighter_reads(work);
    return (lamp_cost){{after.loads - before.loads, after.words - before.words}, lit_cells};
}

/* What PaperMC's Starlight reports for such a lamp. Each of its reads is one load of one cell. */
enum { LAMP_CELLS = 4089, STARLIGHT_PLACE = 16523, STARLIGHT_REMOVE = 20447 };

static void put_lamp(scene *place, int at, karst_block lamp) {
    flatten(place, 0);
    place->cells[at][at][at] = lamp;
    build(place, 0);
}

static lamp_cost show_cost(scene *place, karst_simd simd) {
    lamp_cost cost = light_all_chunks(place, place->lighters[simd]);
    print_message("%s: %d cells, %d loads, %d words\n", karst_simd_name(simd), cost.lit_cells,
                  (int)cost.reads.loads, (int)cost.reads.words);
    return cost;
}

static void a_lamp_amid_a_chunk_takes_fewer_words_than_starlight_takes_reads(void **state) {
    scene *place = *state;
    put_lamp(place, MIDDLE + CHUNK_SIZE / 2, CLEAR_LAMP);
    for (karst_simd simd = 0; simd < KARST_SIMD_COUNT; simd++)
        if (place->lighters[simd]) {
            lamp_cost cost = show_cost(place, simd);
            assert_int_equal(cost.lit_cells, LAMP_CELLS);
            assert_in_range(cost.reads.words, 1, STARLIGHT_PLACE);
        }
}

/* Eight chunks each flood it. Vectors of two words take more loads than Starlight to place it, but
 * none to remove it. */
static void a_lamp_at_a_corner_takes_fewer_loads_than_starlight_takes_reads(void **state) {
    scene *place = *state;
    put_lamp(place, MIDDLE, CLEAR_LAMP);
    for (karst_simd simd = 0; simd < KARST_SIMD_COUNT; simd++)
        if (place->lighters[simd]) {
            lamp_cost cost = show_cost(place, simd);
            bool narrow = cost.reads.words == 2 * cost.reads.loads;
            assert_int_equal(cost.lit_cells, LAMP_CELLS);
            assert_in_range(cost.reads.loads, 1, STARLIGHT_PLACE + (narrow ? STARLIGHT_REMOVE : 0));
        }
}

static void a_removed_lamp_takes_no_reads(void **state) {
    scene *place = *state;
    lighter *work = place->lighters[KARST_SIMD_PLAIN];
    put_lamp(place, MIDDLE, GLOWSTONE);
    assert_int_equal(light_all_chunks(place, work).lit_cells, LAMP_CELLS);
    column *middle = place->columns[1][1];
    assert_true(chunk_set(place->blocks, &middle->chunks[1], 0, KARST_AIR));
    column_find_tops(middle, place->blocks);
    lamp_cost cost = light_all_chunks(place, work);
    assert_int_equal(cost.lit_cells, 0);
    assert_int_equal(cost.reads.loads, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_match_the_reference),
        cmocka_unit_test(every_block_at_once_matches_the_reference),
        cmocka_unit_test(lamps_at_the_borders_match_the_reference),
        cmocka_unit_test(sky_light_comes_down_a_shaft_from_as_far_as_it_can),
        cmocka_unit_test(a_roof_far_above_casts_its_shade),
        cmocka_unit_test(light_passes_under_the_world),
        cmocka_unit_test(open_hills_and_dark_caves_are_even),
        cmocka_unit_test(a_lamp_amid_a_chunk_takes_fewer_words_than_starlight_takes_reads),
        cmocka_unit_test(a_lamp_at_a_corner_takes_fewer_loads_than_starlight_takes_reads),
        cmocka_unit_test(a_removed_lamp_takes_no_reads),
    };
    return cmocka_run_group_tests(tests, begin, end);
}
