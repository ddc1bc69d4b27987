/* A temporary folder with room for a world, for the tests of the store. */
#pragma once

#include "store/store.h"
#include "support/test.h"

typedef struct store_fixture {
    char folder[256];
    char path[320]; /* of a world that does not exist yet */
    karst_blocks *blocks;
} store_fixture;

extern const store_origin TEST_ORIGIN;

int store_fixture_begin(void **state);
int store_fixture_end(void **state);
#define store_test(test)                                                                           \
    cmocka_unit_test_setup_teardown(test, store_fixture_begin, store_fixture_end)

size_t count_files(const store_fixture *fixture);
uint64_t hash_file(const char *path);
/* Returns the size of the file, which must be less than `room`. */
size_t read_bytes(const char *path, void *bytes, size_t room);
void write_bytes(const char *path, const void *bytes, size_t size);
/* As karst_save_verify() sees it. */
void assert_sound(const char *path);
/* Changes the file as another program would. */
void run_sql(const char *path, const char *sql);

store *create_store(const char *path);
store *open_store(const char *path, bool read_only);
void assert_open_fails(const char *path, bool read_only, karst_error_code code, const char *words);

/* Each cell is one of the first `kinds` blocks. */
const chunk *random_chunk(const karst_blocks *blocks, uint64_t seed, int32_t kinds);
void save_chunk(store *file, const karst_blocks *blocks, karst_chunk_pos pos, const chunk *cells);
void save_text(store *file, const char *name, const char *text);
void assert_stored(store *file, karst_blocks *blocks, karst_chunk_pos pos, const chunk *expected);

enum { LISTING_SIZE = 256 };
/* Adds "name=text;" to the string that is its context. */
store_record_reader list_record;
void assert_records(store *file, const char *prefix, const char *expected);
