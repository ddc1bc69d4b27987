/* A world with a sim, a player and commands, for the tests of those. */
#pragma once

#include "karst/command.h"
#include "karst/recipe.h"
#include "support/test.h"

#include <cJSON.h>

/* Stone below this, and air above. */
enum { GROUND_LEVEL = 64 };

extern const karst_recipe LEVEL_LAND;

typedef struct playground {
    karst_world_def def;
    karst_world *world;
    karst_sim *sim;
    karst_player *player;
    const karst_player_state *state;
    karst_commands *commands;
    karst_answer answer; /* to the last command */
    cJSON *json;         /* the same, parsed */
} playground;

/* Where there are none, fills in the test blocks and LEVEL_LAND. New players hold stone, dirt, a
 * torch and water. */
playground *playground_create(karst_world_def def);
void playground_destroy(playground *game);
/* Closes the world, and opens it again as game->def now says. */
void playground_reopen(playground *game);

/* A test whose state is a playground in memory. */
int playground_begin(void **state);
int playground_end(void **state);
#define playground_test(test)                                                                      \
    cmocka_unit_test_setup_teardown(test, playground_begin, playground_end)

bool try_line(playground *game, const char *line, size_t length);
/* Runs a command that must succeed. */
void say(playground *game, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Runs a command that must fail, with those words in its message. */
void assert_refused(playground *game, const char *line, const char *words);
double answered_number(const playground *game, const char *field);
const char *answered_text(const playground *game, const char *field);

karst_block block_at(const playground *game, int32_t x, int32_t y, int32_t z);
/* The cells of one block in a box. */
uint64_t count_in(const playground *game, karst_box box, karst_block block);

#define assert_near(value, expected, tolerance)                                                    \
    check_near(value, expected, tolerance, __FILE__, __LINE__)
void check_near(double value, double expected, double tolerance, const char *file, int line);
