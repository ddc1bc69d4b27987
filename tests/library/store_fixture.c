#include "library/store_fixture.h"

#include <dirent.h>
#include <malloc.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const store_origin TEST_ORIGIN = {"overworld", UINT64_MAX - 6, (const uint8_t *)"a\0recipe", 8};

int store_fixture_begin(void **state) {
#ifdef M_MMAP_THRESHOLD
    /* Or glibc soon clears a whole table of blocks for each of the many worlds that are opened. */
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
    store_fixture *fixture = calloc(1, sizeof *fixture);
    assert_non_null(fixture);
    (void)snprintf(fixture->folder, sizeof fixture->folder, "%s/Миры-XXXXXX", P_tmpdir);
    assert_non_null(mkdtemp(fixture->folder));
    (void)snprintf(fixture->path, sizeof fixture->path, "%s/Höhle 世界.karst", fixture->folder);
    fixture->blocks = test_blocks_create();
    *state = fixture;
    return 0;
}

static size_t visit_files(const store_fixture *fixture, bool remove_them) {
    DIR *folder = opendir(fixture->folder);
    if (!folder)
        return 0;
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        count += entry->d_name[0] != '.';
        if (remove_them)
            unlinkat(dirfd(folder), entry->d_name, 0);
    }
    closedir(folder);
    return count;
}

int store_fixture_end(void **state) {
    store_fixture *fixture = *state;
    visit_files(fixture, true);
    int status = rmdir(fixture->folder);
    karst_blocks_destroy(fixture->blocks);
    free(fixture);
    return status;
}

size_t count_files(const store_fixture *fixture) {
    return visit_files(fixture, false);
}

uint64_t hash_file(const char *path) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    uint64_t hash = 1;
    for (int byte; (byte = getc(file)) != EOF;)
        hash = hash_mix(hash + (uint64_t)byte);
    assert_int_equal(fclose(file), 0);
    return hash;
}

size_t read_bytes(const char *path, void *bytes, size_t room) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, room, file);
    assert_int_equal(fclose(file), 0);
    assert_true(size < room);
    return size;
}

void write_bytes(const char *path, const void *bytes, size_t size) {
    (void)remove(path);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void assert_sound(const char *path) {
    karst_audit audit;
    assert_ok(karst_save_verify(NULL, path, &audit, &error));
    if (audit.damage_count > 0)
        fail_msg("damaged: %s", audit.damage->what);
}

void run_sql(const char *path, const char *sql) {
    sqlite3 *connection = NULL;
    assert_int_equal(sqlite3_open(path, &connection), SQLITE_OK);
    assert_int_equal(sqlite3_exec(connection, sql, NULL, NULL, NULL), SQLITE_OK);
    assert_int_equal(sqlite3_close(connection), SQLITE_OK);
}

store *create_store(const char *path) {
    store *file = NULL;
    assert_ok(file = store_create(NULL, path, &TEST_ORIGIN, NULL, &error));
    return file;
}

store *open_store(const char *path, bool read_only) {
    store *file = NULL;
    assert_ok(file = store_open(NULL, path, read_only, &error));
    return file;
}

void assert_open_fails(const char *path, bool read_only, karst_error_code code, const char *words) {
    karst_error error = {0};
    assert_null(store_open(NULL, path, read_only, &error));
    if (error.code != code || !strstr(error.message, words))
        fail_msg("expected \"%s\", got error %d: %s", words, error.code, error.message);
}

const chunk *random_chunk(const karst_blocks *blocks, uint64_t seed, int32_t kinds) {
    karst_block cells[CHUNK_VOLUME];
    for (int i = 0; i < CHUNK_VOLUME; i++)
        cells[i] = (karst_block)random_between(&seed, 0, kinds - 1);
    return chunk_of_cells(blocks, cells);
}

void save_chunk(store *file, const karst_blocks *blocks, karst_chunk_pos pos, const chunk *cells) {
    store_batch batch = {.chunks = &(store_chunk){pos, cells}, .chunk_count = 1};
    assert_ok(store_write(file, blocks, &batch, &error));
}

void save_text(store *file, const char *name, const char *text) {
    store_batch batch = {.records = &(store_record){name, text, strlen(text)}, .record_count = 1};
    assert_ok(store_write(file, NULL, &batch, &error));
}

void assert_stored(store *file, karst_blocks *blocks, karst_chunk_pos pos, const chunk *expected) {
    column *stack = column_create(NULL);
    assert_ok(store_read_column(file, blocks, (column_pos){pos.x, pos.z}, stack, &error));
    const chunk *found = column_chunk(stack, pos.y);
    for (uint32_t i = 0; i < CHUNK_VOLUME; i++)
        if (chunk_get(found, i) != chunk_get(expected, i))
            fail_msg("cell %u of chunk %d %d %d differs", i, pos.x, pos.y, pos.z);
    column_release(stack);
}

bool list_record(void *context, const store_record *record, karst_error *error) {
    (void)error;
    char *listing = context;
    size_t used = strlen(listing);
    return snprintf(listing + used, LISTING_SIZE - used, "%s=%.*s;", record->name,
                    (int)record->size, (const char *)record->bytes) > 0;
}

void assert_records(store *file, const char *prefix, const char *expected) {
    char listing[LISTING_SIZE] = "";
    assert_ok(store_read_records(file, prefix, list_record, listing, &error));
    assert_string_equal(listing, expected);
}
