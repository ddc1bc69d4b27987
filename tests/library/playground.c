#include "library/playground.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const karst_field_def LEVEL_FIELDS[] = {
    {.op = KARST_FIELD_Y},
    {.op = KARST_FIELD_CONSTANT, .value = GROUND_LEVEL - 0.5F},
    {.op = KARST_FIELD_SUBTRACT, .a = 1, .b = 2},
};

const karst_recipe LEVEL_LAND = {.name = "level",
                                 .fields = LEVEL_FIELDS,
                                 .field_count = LENGTH(LEVEL_FIELDS),
                                 .density = 3,
                                 .ground = "stone"};

static void start(playground *game) {
    const karst_sim_def def = {.hotbar = {"stone", "dirt", "torch", "water"}};
    assert_ok(game->sim = karst_sim_create(game->world, &def, &error));
    assert_ok(game->player = karst_sim_join(game->sim, "Zoë", &error));
    assert_ok(game->commands = karst_commands_create(game->sim, &error));
    game->state = karst_player_get(game->player);
}

static void stop(playground *game) {
    karst_commands_destroy(game->commands);
    assert_ok(karst_sim_close(game->sim, &error));
    assert_ok(karst_world_close(game->world, &error));
}

playground *playground_create(karst_world_def def) {
    playground *game = NULL;
    assert_ok(game = calloc(1, sizeof *game));
    def.block_count = def.blocks ? def.block_count : TEST_BLOCK_COUNT;
    def.blocks = def.blocks ? def.blocks : test_block_defs();
    def.recipe = def.recipe ? def.recipe : &LEVEL_LAND;
    game->def = def;
    assert_ok(game->world = karst_world_create(&def, &error));
    start(game);
    return game;
}

void playground_destroy(playground *game) {
    stop(game);
    cJSON_Delete(game->json);
    free(game);
}

void playground_reopen(playground *game) {
    stop(game);
    assert_ok(game->world = karst_world_open(&game->def, &error));
    start(game);
}

int playground_begin(void **state) {
    *state = playground_create((karst_world_def){.threads = KARST_THREADS_NONE});
    return 0;
}

int playground_end(void **state) {
    playground_destroy(*state);
    return 0;
}

bool try_line(playground *game, const char *line, size_t length) {
    bool ok = karst_commands_run(game->commands, game->player, line, length, &game->answer);
    cJSON_Delete(game->json);
    game->json = cJSON_Parse(game->answer.json);
    if (game->answer.json) {
        assert_null(strchr(game->answer.json, '\n'));
        assert_true(cJSON_IsBool(cJSON_GetObjectItem(game->json, "ok")));
        assert_int_equal(cJSON_IsTrue(cJSON_GetObjectItem(game->json, "ok")), ok);
    }
    return ok;
}

void say(playground *game, const char *format, ...) {
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (!try_line(game, line, strlen(line)))
        fail_msg("%s: %s", line, game->answer.text);
}

void assert_refused(playground *game, const char *line, const char *words) {
    if (try_line(game, line, strlen(line)) || !strstr(game->answer.text, words))
        fail_msg("%s: got '%s', not '%s'", line, game->answer.text, words);
    assert_string_equal(answered_text(game, "error"), game->answer.text);
}

double answered_number(const playground *game, const char *field) {
    const cJSON *item = cJSON_GetObjectItem(game->json, field);
    assert_true(cJSON_IsNumber(item));
    return cJSON_GetNumberValue(item);
}

const char *answered_text(const playground *game, const char *field) {
    const cJSON *item = cJSON_GetObjectItem(game->json, field);
    assert_true(cJSON_IsString(item));
    return cJSON_GetStringValue(item);
}

karst_block block_at(const playground *game, int32_t x, int32_t y, int32_t z) {
    karst_block block = KARST_AIR;
    assert_ok(karst_world_get_block(game->world, (karst_pos){x, y, z}, &block, &error));
    return block;
}

uint64_t count_in(const playground *game, karst_box box, karst_block block) {
    uint64_t *counts = NULL;
    assert_ok(counts = calloc(KARST_BLOCK_LIMIT, sizeof *counts));
    assert_ok(karst_world_count(game->world, box, counts, &error));
    uint64_t count = counts[block];
    free(counts);
    return count;
}

void check_near(double value, double expected, double tolerance, const char *file, int line) {
    if (fabs(value - expected) <= tolerance)
        return;
    print_error("%.12g is not within %g of %.12g\n", value, tolerance, expected);
    _fail(file, line);
}
