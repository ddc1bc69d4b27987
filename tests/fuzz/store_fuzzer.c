/* The input is a row of a world file, as stored_rows.h says, or else the key "pages" and a whole
 * file. Chunks, marks and records go to a world that stays open, and are then put to use. */
#include "fuzz/stored_rows.h"

#include "karst/sim.h"
#include "store/parts.h"
#include "world/mark_fold.h"
#include "world/marks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { FILE_ODDS = 64, RECORD_COLUMN_LIMIT = 256 };

static const karst_field_def FIELDS[] = {{.op = KARST_FIELD_Y},
                                         {.op = KARST_FIELD_CONSTANT, .value = 7.5F},
                                         {.op = KARST_FIELD_SUBTRACT, .a = 1, .b = 2}};

/* Its one edited chunk is at 0,0,0. */
static karst_world *create_world(karst_world_def def, bool smooth) {
    def.threads = KARST_THREADS_NONE;
    def.recipe = &(karst_recipe){.name = "level",
                                 .fields = FIELDS,
                                 .field_count = LENGTH(FIELDS),
                                 .density = LENGTH(FIELDS),
                                 .ground = "stone",
                                 .smooth = smooth};
    karst_world *world = NULL;
    karst_sim *sim = NULL;
    expect_ok((world = karst_world_create(&def, &error)) &&
              (sim = karst_sim_create(world, &(karst_sim_def){0}, &error)) &&
              karst_sim_set_block(sim, (karst_pos){5, 7, 5}, KARST_AIR, NULL, &error) &&
              karst_sim_close(sim, &error) && karst_world_save(world, &error));
    return world;
}

static karst_world *open_world(bool smooth, bool for_records) {
    static karst_world *worlds[2][2];
    karst_world **world = &worlds[smooth][for_records];
    if (*world && !is_crowded((*world)->blocks) &&
        karst_world_loaded_columns(*world) < RECORD_COLUMN_LIMIT)
        return *world;
    expect_ok(karst_world_close(*world, &error));
    karst_world_def def = {.blocks = fuzz_starter()->blocks,
                           .block_count = fuzz_starter()->block_count};
    return *world = create_world(def, smooth);
}

static void expect_chunk_to_survive(karst_blocks *blocks, const chunk *cells) {
    static frame_coder packing, unpacking;
    static chunk_mask differing;
    byte_span frame;
    const chunk *again = NULL;
    expect(frame_pack(&packing, blocks, cells, &frame));
    expect_ok(again = frame_unpack(&unpacking, blocks, frame, &error));
    chunk_differences(cells, again, &differing);
    expect(mask_is_empty(&differing));
    chunk_release(again);
}

static void try_chunk(karst_world *world, byte_span value) {
    put_row(world->file->writer.connection, "chunks/0/0/0/0", value);
    column *stack = column_create(NULL);
    workspace *space = workspace_borrow(&world->workspaces);
    expect(stack && space);
    karst_error error = {0};
    if (store_read_column(world->file, world->blocks, (column_pos){0}, stack, &error)) {
        expect_chunk_to_survive(world->blocks, column_chunk(stack, 0));
        column_find_tops(stack, world->blocks);
        neighbourhood around = {.blocks = world->blocks};
        for (int i = 0; i < 9; i++)
            around.columns[i / 3][i % 3] = i == 4 || i == 5 ? stack : world->blank;
        karst_free(workspace_mesh(space, &around));
    } else {
        expect_clear_error(&error);
    }
    workspace_return(&world->workspaces, space);
    column_release(stack);
}

static void try_marks(karst_world *world, const char *level, byte_span value) {
    static mark_tile tile, parent;
    static frame_coder packing, unpacking;
    karst_tile_pos pos = {.level = (int32_t)(strtoul(level, NULL, 10) % (KARST_LEVEL_MAX + 1))};
    char key[KEY_LIMIT];
    (void)snprintf(key, sizeof key, "marks/0/%d/0/0", pos.level);
    put_row(world->file->writer.connection, key, value);
    karst_error flaw = {0};
    if (!store_read_marks(world->file, world->blocks, pos, &tile, &flaw)) {
        expect_clear_error(&flaw);
        return;
    }
    workspace *space = workspace_borrow(&world->workspaces);
    expect_ok(space && world_find_relief(world, space, pos, &error));
    karst_free(far_mesher_run(space->far_meshing, world->blocks, &space->shape));
    workspace_return(&world->workspaces, space);
    if (pos.level == KARST_LEVEL_MAX)
        return;
    /* What is folded from sound marks is saved, so it must be sound too. */
    byte_span frame;
    memset(&parent, 0, sizeof parent);
    marks_fold(&tile, pos, &parent);
    expect(frame_pack_marks(&packing, world->blocks, &parent, &frame));
    expect_ok(frame_unpack_marks(&unpacking, world->blocks, frame, pos.level + 1, &tile, &error));
}

/* False, with a clear error, if the records are refused. */
static bool play(karst_world *world, uint32_t ticks) {
    karst_error refusal = {0};
    karst_sim *sim = karst_sim_create(world, &(karst_sim_def){0}, &refusal);
    bool played =
        sim && karst_sim_join(sim, "player", &refusal) && karst_sim_tick(sim, ticks, &refusal);
    if (!played)
        expect_clear_error(&refusal);
    expect_ok(karst_sim_close(sim, &error) && karst_world_save(world, &error));
    return played;
}

static void try_record(karst_world *world, const char *key, byte_span value) {
    expect_ok(database_run(&world->file->writer, "DELETE FROM records", &error));
    put_row(world->file->writer.connection, key, value);
    if (play(world, 6))
        expect(play(world, 0));
}

static void audit_file(void) {
    karst_audit audit = {0};
    karst_error refusal = {0};
    if (!karst_save_verify(&SMALL_HEAP, "world", &audit, &refusal))
        expect_clear_error(&refusal);
    karst_free(audit.damage);
    audit = (karst_audit){0};
    bool repaired = karst_save_repair(&SMALL_HEAP, "world", "repaired", &audit, &refusal);
    karst_free(audit.damage);
    if (repaired)
        store_close(store_open(NULL, "repaired", true, NULL));
    else
        expect_clear_error(&refusal);
}

static void describe_file(void) {
    static karst_pack_list packs;
    karst_save_info info = {0};
    karst_error refusal = {0};
    if (!karst_save_describe(NULL, "world", &info, &refusal) ||
        !karst_pack_list_read(NULL, &packs, "world", &refusal))
        expect_clear_error(&refusal);
    karst_free(info.picture);
}

static void try_file(void) {
    karst_world_def def = {.path = "world", .threads = KARST_THREADS_NONE, .read_only = true};
    karst_error refusal = {0};
    karst_world *world = karst_world_open(&def, &refusal);
    if (!world || !karst_world_get_block(world, (karst_pos){0}, &(karst_block){0}, &refusal))
        expect_clear_error(&refusal);
    expect_ok(karst_world_close(world, &error));
    describe_file();
    audit_file();
}

static void try_row_in_file(const char *key, byte_span value) {
    static byte_list sound;
    if (!sound.items)
        expect_ok(karst_world_close(create_world((karst_world_def){.path = "sound"}, 0), &error) &&
                  file_read(NULL, "sound", VALUE_LIMIT, &sound, &error));
    put_file("world", sound.items, sound.count);
    sqlite3 *connection = NULL;
    expect(!sqlite3_open("world", &connection) &&
           !sqlite3_exec(connection, "PRAGMA synchronous = OFF", NULL, NULL, NULL));
    bool put = put_row(connection, key, value);
    sqlite3_close(connection);
    if (put)
        try_file();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *key = (const char *)data;
    size_t key_size = strnlen(key, size) + 1;
    if (key_size > size || key_size > KEY_LIMIT)
        return 0;
    byte_span value = {data + key_size, size - key_size};
    uint32_t choice = XXH32(data, size, 0);
    bool smooth = choice % 2, in_memory = choice / 2 % FILE_ODDS != 0;
    if (in_memory && key_starts_with(key, "chunks/")) {
        try_chunk(open_world(smooth, false), value);
    } else if (in_memory && key_starts_with(key, "marks/") && key_size > strlen("marks/0/")) {
        try_marks(open_world(smooth, false), key + strlen("marks/0/"), value);
    } else if (in_memory && key_starts_with(key, "records/")) {
        try_record(open_world(smooth, true), key, value);
    } else {
        enter_scratch_folder();
        if (strcmp(key, "pages") == 0) {
            put_file("world", value.bytes, value.size);
            try_file();
        } else {
            try_row_in_file(key, value);
        }
        empty_scratch_folder();
    }
    return 0;
}
