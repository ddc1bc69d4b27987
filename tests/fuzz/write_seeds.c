/* Usage: write_seeds FOLDER. Writes the first inputs that come from the library's own writers. */
#include "fuzz/stored_rows.h"

#include "karst/command.h"
#include "library/terrain_reference.h"
#include "store/rows.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <zstd.h>

enum { RANDOM_RECIPES = 12, ROW_BYTE_LIMIT = 1 << 16 };

/* It ends in smooth land, with water and sand on their way down. */
static const char *const SCRIPT[] = {
    "fill 2 132 2 4 133 3 oak_planks",
    "setblock 3 134 3 torch",
    "setblock 4 134 3 oak_stairs[facing=east]",
    "fill 0 128 0 1 400 0 glass",
    "fill 8 120 8 9 127 9 air",
    "fill 0 64 0 31 95 31 bedrock",
    "export 2 132 2 4 134 3 nbt/exported.schem",
    "export 2 132 2 4 134 3 vox/exported.vox",
    "waypoint set home",
    "setblock 8 140 8 water",
    "setblock 9 144 9 sand",
    "tick 2",
    "dimension smooth",
    "raise 16 400 16 4 dirt",
};

static void put_recipe(const karst_recipe *recipe, size_t number) {
    char path[64];
    size_t size = 0;
    uint8_t *bytes = NULL;
    expect_ok(bytes = recipe_encode(NULL, recipe, &size, &error));
    (void)snprintf(path, sizeof path, "recipe/encoded-%zu", number);
    put_file(path, bytes, size);
    karst_free(bytes);
}

static void put_recipes(void) {
    static sample_recipe sample;
    for (uint64_t i = 0, random = 1; i < RANDOM_RECIPES; i++) {
        random_recipe(&sample, &random, 0);
        if (i % 4 != 0)
            random_scenery(&sample, &random);
        sample.recipe.smooth = i % 3 == 0;
        put_recipe(&sample.recipe, i);
    }
    for (size_t i = 0; i < fuzz_starter()->terrain_count; i++)
        put_recipe(&fuzz_starter()->terrains[i], RANDOM_RECIPES + i);
}

static void play(const char *path) {
    karst_world_def def = {.path = path,
                           .threads = KARST_THREADS_NONE,
                           .seed = 1,
                           .packs = &(karst_pack_list){2, {"base", "more"}}};
    karst_world *world = NULL;
    karst_sim *sim = NULL;
    karst_player *player = NULL;
    karst_commands *commands = NULL;
    expect_ok((world = karst_starter_create_world(fuzz_starter(), "flat", &def, &error)) &&
              (sim = karst_sim_create(world, &(karst_sim_def){{"stone"}}, &error)) &&
              (player = karst_sim_join(sim, "player", &error)) &&
              (commands = karst_commands_create(sim, &error)));
    karst_commands_set_appearance(commands, fuzz_starter()->appearance);
    karst_answer answer;
    for (size_t i = 0; i < LENGTH(SCRIPT); i++)
        if (!karst_commands_run(commands, player, SCRIPT[i], strlen(SCRIPT[i]), &answer))
            fuzz_failed(SCRIPT[i], answer.text, __FILE__, __LINE__);
    karst_commands_destroy(commands);
    expect_ok(karst_sim_close(sim, &error) && karst_world_close(world, &error));
}

static void put_store_seed(const char *key, byte_span value) {
    char path[sizeof "store/" + KEY_LIMIT];
    (void)snprintf(path, sizeof path, "store/%s", key);
    for (char *slash = path + strlen("store/"); (slash = strchr(slash, '/'));)
        *slash = '-';
    FILE *file = fopen(path, "wb");
    expect(file && fwrite(key, strlen(key) + 1, 1, file) &&
           (value.size == 0 || fwrite(value.bytes, value.size, 1, file)) && fclose(file) == 0);
}

static bool take_row(void *context, const loose_row *row, karst_error *error) {
    (void)context, (void)error;
    static uint8_t plain[ROW_BYTE_LIMIT];
    char key[KEY_LIMIT];
    row_table table = row_identify(row);
    if (table == TABLE_TALLIES || !row_key(row, table, key))
        return true;
    byte_span value = row_value(row);
    if (key_is_packed(key) && value.size > 0)
        value = (byte_span){plain, ZSTD_decompress(plain, sizeof plain, value.bytes, value.size)};
    if (!ZSTD_isError(value.size))
        put_store_seed(key, value);
    return true;
}

static void put_rows(const char *path) {
    database db = {.name = path};
    expect_ok(database_connect(&db, path, &error) && rows_query(&db, take_row, NULL, &error));
    sqlite3_close(db.connection);
    byte_list file;
    expect_ok(file_read(NULL, path, VALUE_LIMIT, &file, &error));
    put_store_seed("pages", (byte_span){file.items, file.count});
    put_store_seed("facts/picture", (byte_span){file.items, sizeof "SQLite"});
    karst_free(file.items);
}

/* The folder must have one for each target. */
int main(int count, char **arguments) {
    expect(count == 2 && chdir(arguments[1]) == 0);
    put_recipes();
    play("seed.karst");
    put_rows("seed.karst");
    return unlink("seed.karst");
}
