/* Playgrounds with the base pack's blocks, so that models and behaviour must agree. */
#pragma once

#include "karst/clip.h"
#include "library/playground.h"

/* Runs the tests with the base pack loaded. */
int yard_run(const struct CMUnitTest *tests, size_t count);
/* `def` need not name blocks or threads. */
playground *yard_create(karst_world_def def);

/* A test whose state is such a playground in memory. */
int yard_begin(void **state);
#define yard_test(test) cmocka_unit_test_setup_teardown(test, yard_begin, playground_end)

const karst_blocks *blocks_of(const playground *game);
karst_block turned_block(const playground *game, karst_block block, karst_turn turn);
/* Looks only at the states that are given. */
void expect(const playground *game, int32_t x, int32_t y, int32_t z, const char *text);
/* Of the blocks around the spawn. */
uint64_t yard_hash(const playground *game);

/* The player looks at a point, and then may place or break there. */
void aim(const playground *game, double x, double y, double z);
void use(const playground *game, const char *held, double x, double y, double z);
void strike(const playground *game, double x, double y, double z);
