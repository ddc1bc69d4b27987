/* What turning and mirroring do to the states of blocks. */
#include "game/yard.h"
#include "voxel/blocks.h"

#include <math.h>
#include <stdio.h>

/* The middle of a block's outline, from the middle of its cell. */
static karst_vec3 centroid_of(const karst_block_def *def) {
    double sums[3] = {0}, total = 0;
    for (const karst_cell_box *box = def->outline; box < def->outline + def->outline_count; box++) {
        double volume = (double)(box->max[0] - box->min[0]) * (box->max[1] - box->min[1]) *
                        (box->max[2] - box->min[2]);
        total += volume;
        for (int axis = 0; axis < 3; axis++)
            sums[axis] += volume * (box->min[axis] + box->max[axis] - 1) / 2;
    }
    return (karst_vec3){sums[0] / total, sums[1] / total, sums[2] / total};
}

static void assert_centroid(const playground *game, karst_block block, karst_turn turn, double x,
                            double z) {
    const karst_block_def *def = karst_blocks_def(blocks_of(game), turned_block(game, block, turn));
    karst_vec3 middle = centroid_of(def);
    if (hypot(middle.x - x, middle.z - z) > 0.001)
        fail_msg("%s became %s", karst_blocks_def(blocks_of(game), block)->name, def->name);
}

static void every_state_turns_as_its_shape_does(void **state) {
    const playground *game = *state;
    const karst_turn quarter = {.quarters = 1}, back = {.quarters = -1}, mirror = {.flip_x = true};
    for (size_t i = 0; i < karst_blocks_count(blocks_of(game)); i++) {
        karst_block block = (karst_block)i;
        karst_vec3 middle = centroid_of(karst_blocks_def(blocks_of(game), block));
        assert_centroid(game, block, quarter, -middle.z, middle.x);
        assert_centroid(game, block, mirror, -middle.x, middle.z);
        assert_int_equal(turned_block(game, turned_block(game, block, quarter), back), block);
        assert_int_equal(turned_block(game, turned_block(game, block, mirror), mirror), block);
    }
}

static void states_turn_by_name_on_blocks_that_nobody_defines(void **state) {
    static const struct {
        const char *from;
        karst_turn turn;
        const char *to;
    } CASES[] = {
        {"axis=x,facing=north,rotation=13", {.quarters = 1}, "axis=z,facing=east,rotation=1"},
        {"facing=east,hinge=left,rotation=3",
         {.flip_x = true},
         "facing=west,hinge=right,rotation=13"},
        {"rotation=3,type=left", {.flip_z = true}, "rotation=5,type=right"},
        {"east=up,north=side,up=true", {.quarters = 2}, "south=side,up=true,west=up"},
        {"shape=south_east", {.quarters = 1}, "shape=south_west"},
        {"shape=north_south", {.quarters = 3}, "shape=east_west"},
        {"shape=ascending_north", {.quarters = -1}, "shape=ascending_west"},
        {"shape=inner_left", {.flip_x = true, .flip_z = true}, "shape=inner_left"},
        {"orientation=north_up", {.quarters = 1}, "orientation=east_up"},
        {"down=true,face=floor,half=top,type=bottom,up=false",
         {.flip_y = true},
         "down=false,face=ceiling,half=bottom,type=top,up=true"},
        {"east=up,facing=up,up=true", {.flip_y = true}, "east=up,facing=down,up=true"},
    };
    const playground *game = *state;
    for (size_t i = 0; i < LENGTH(CASES); i++) {
        char name[KARST_BLOCK_NAME_LIMIT];
        karst_block block;
        (void)snprintf(name, sizeof name, "mod:thing[%s]", CASES[i].from);
        assert_ok(blocks_intern((karst_blocks *)blocks_of(game), name, &block, &error));
        (void)snprintf(name, sizeof name, "mod:thing[%s]", CASES[i].to);
        block = turned_block(game, block, CASES[i].turn);
        assert_string_equal(karst_blocks_def(blocks_of(game), block)->name, name);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        yard_test(every_state_turns_as_its_shape_does),
        yard_test(states_turn_by_name_on_blocks_that_nobody_defines),
    };
    return yard_run(tests, LENGTH(tests));
}
