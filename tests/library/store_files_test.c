/* How a store treats the files around it, and other users of the world. */
#include "karst/saves.h"
#include "library/store_fixture.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void assert_refused_untouched(const store_fixture *at, const char *words) {
    uint64_t before = hash_file(at->path);
    assert_open_fails(at->path, false, KARST_ERROR_CORRUPT, words);
    assert_open_fails(at->path, true, KARST_ERROR_CORRUPT, words);
    karst_error error = {0};
    assert_null(store_create(NULL, at->path, &TEST_ORIGIN, NULL, &error));
    assert_int_equal(error.code, KARST_ERROR_EXISTS);
    assert_int_equal(hash_file(at->path), before);
    assert_int_equal(count_files(at), 1);
    assert_int_equal(remove(at->path), 0);
}

static void other_files_are_refused_and_left_alone(void **state) {
    store_fixture *at = *state;
    write_bytes(at->path, "", 0);
    assert_refused_untouched(at, "not a Karst world");
    write_bytes(at->path, "Dear diary", 10);
    assert_refused_untouched(at, "not a Karst world");
    run_sql(at->path, "PRAGMA journal_mode = WAL; PRAGMA user_version = 1; CREATE TABLE t(a)");
    assert_refused_untouched(at, "not a Karst world");
    store_close(create_store(at->path));
    run_sql(at->path, "PRAGMA user_version = 2");
    assert_refused_untouched(at, "newer");
    store_close(create_store(at->path));
    run_sql(at->path, "DROP TABLE regions");
    assert_refused_untouched(at, "damaged");
}

static void wrong_paths_are_explained(void **state) {
    store_fixture *at = *state;
    assert_open_fails(at->path, false, KARST_ERROR_NOT_FOUND, at->path);
    assert_open_fails(at->folder, false, KARST_ERROR_INVALID, "not a file");
    assert_int_equal(chdir(at->folder), 0);
    const char *paths[] = {"missing/world.karst", ""};
    for (size_t i = 0; i < LENGTH(paths); i++) {
        karst_error error = {0};
        assert_null(store_create(NULL, paths[i], &TEST_ORIGIN, NULL, &error));
        assert_int_equal(error.code, KARST_ERROR_NOT_FOUND);
    }
    assert_int_equal(count_files(at), 0);
}

static void any_path_is_just_a_path(void **state) {
    store_fixture *at = *state;
    assert_int_equal(chdir(at->folder), 0);
    const char *paths[] = {":memory:", "file:a.karst?mode=memory", "100%s 'sure'#.karst"};
    for (size_t i = 0; i < LENGTH(paths); i++) {
        store *file = create_store(paths[i]);
        save_text(file, "name", "kept");
        store_close(file);
        assert_int_equal(access(paths[i], F_OK), 0);
        file = open_store(paths[i], false);
        assert_records(file, "", "name=kept;");
        store_close(file);
    }
    assert_int_equal(count_files(at), LENGTH(paths));
}

static void a_second_writer_is_refused_but_readers_are_not(void **state) {
    store_fixture *at = *state;
    store *writer = create_store(at->path);
    save_text(writer, "a", "1");
    assert_open_fails(at->path, false, KARST_ERROR_BUSY, "already open");
    assert_int_equal(chdir(at->folder), 0);
    assert_int_equal(symlink(at->path, "alias.karst"), 0);
    assert_open_fails("alias.karst", false, KARST_ERROR_BUSY, "already open");
    store *reader = open_store(at->path, true);
    assert_records(reader, "", "a=1;");
    assert_false(store_write(reader, at->blocks, &(store_batch){0}, NULL));
    store_close(reader);
    assert_open_fails(at->path, false, KARST_ERROR_BUSY, "already open");
    save_text(writer, "b", "2");
    store_close(writer);
    writer = open_store("alias.karst", false);
    assert_records(writer, "", "a=1;b=2;");
    store_close(writer);
}

static void a_reader_beside_a_writer_keeps_to_one_save(void **state) {
    store_fixture *at = *state;
    const karst_chunk_pos pos = {1, 2, 3};
    const chunk *first = random_chunk(at->blocks, 1, 2), *second = random_chunk(at->blocks, 2, 2);
    store *writer = create_store(at->path);
    save_text(writer, "a", "1");
    save_chunk(writer, at->blocks, pos, first);
    store *reader = open_store(at->path, true);
    save_text(writer, "a", "2");
    save_chunk(writer, at->blocks, pos, second);
    assert_records(reader, "", "a=1;");
    assert_stored(reader, at->blocks, pos, first);
    store_close(writer);
    store_close(reader);
    assert_int_equal(count_files(at), 1);
    reader = open_store(at->path, true);
    assert_stored(reader, at->blocks, pos, second);
    store_close(reader);
    chunk_release(first);
    chunk_release(second);
}

static void a_reader_of_a_closed_world_never_sees_a_later_save(void **state) {
    store_fixture *at = *state;
    const karst_chunk_pos pos = {1, 2, 3};
    const chunk *first = random_chunk(at->blocks, 1, 2), *second = random_chunk(at->blocks, 2, 2);
    store *writer = create_store(at->path);
    save_chunk(writer, at->blocks, pos, first);
    store_close(writer);
    store *reader = open_store(at->path, true);
    store_close(open_store(at->path, true));
    assert_stored(reader, at->blocks, pos, first);
    writer = open_store(at->path, false);
    save_chunk(writer, at->blocks, pos, second);
    column *stack = column_create(NULL);
    for (int round = 0; round < 2; round++) { /* beside the writer, and after it */
        karst_error refusal = {0};
        assert_false(store_read_column(reader, at->blocks, (column_pos){1, 3}, stack, &refusal));
        assert_int_equal(refusal.code, KARST_ERROR_BUSY);
        assert_false(store_read_records(reader, "", list_record, (char[LISTING_SIZE]){0}, NULL));
        store_close(writer);
        writer = NULL;
    }
    store_close(reader);
    column_release(stack);
    chunk_release(first);
    chunk_release(second);
}

static void whoever_closes_last_leaves_one_file(void **state) {
    store_fixture *at = *state;
    store_close(create_store(at->path));
    assert_int_equal(count_files(at), 1);
    for (int first = 0; first < 2; first++) {
        store *users[] = {open_store(at->path, true), open_store(at->path, false)};
        save_text(users[1], "a", first ? "1" : "0");
        assert_false(store_enter(users[0], 0, NULL));
        store_close(users[first]);
        store_close(users[!first]);
        assert_int_equal(count_files(at), 1);
    }
    uint64_t before = hash_file(at->path);
    store *reader = open_store(at->path, true);
    assert_records(reader, "", "a=1;");
    assert_int_equal(count_files(at), 1);
    store_close(reader);
    assert_int_equal(hash_file(at->path), before);
}

static void a_world_that_is_being_read_can_be_copied_but_not_removed(void **state) {
    store_fixture *at = *state;
    store_close(create_store(at->path));
    store *readers[] = {open_store(at->path, true), open_store(at->path, true)};
    store_close(readers[0]);
    assert_int_equal(chdir(at->folder), 0);
    karst_error causes[2];
    assert_false(karst_save_rename(NULL, at->path, "new.karst", &causes[0]));
    assert_false(karst_save_delete(NULL, at->path, &causes[1]));
    assert_true(causes[0].code == KARST_ERROR_BUSY && causes[1].code == KARST_ERROR_BUSY);
    assert_ok(karst_save_copy(NULL, at->path, "copy.karst", &error) &&
              karst_save_delete(NULL, "copy.karst", &error));
    store_close(readers[1]);
    assert_ok(karst_save_delete(NULL, at->path, &error));
    assert_int_equal(count_files(at), 0);
}

/* Root may write anywhere, so root gives that up meanwhile. */
static void a_read_only_folder_can_be_read(void **state) {
    store_fixture *at = *state;
    const uid_t self = geteuid(), nobody = 65534;
    store *file = create_store(at->path);
    save_text(file, "a", "1");
    store_close(file);
    assert_int_equal(chmod(at->path, 0444) | chmod(at->folder, 0555), 0);
    bool bound = self != 0 || seteuid(nobody) == 0;
    file = open_store(at->path, true);
    assert_records(file, "", "a=1;");
    store_close(file);
    assert_sound(at->path);
    if (bound)
        assert_open_fails(at->path, false, KARST_ERROR_IO, "cannot write to the folder");
    assert_int_equal(seteuid(self), 0);
    assert_int_equal(chmod(at->folder, 0700), 0);
}

static void run_until_killed(void (*work)(const char *path), const char *path) {
    pid_t child = fork();
    if (child == 0) {
        work(path);
        _exit(0);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));
}

static void die(int signal_number) {
    (void)signal_number;
    (void)raise(SIGKILL);
}

static void save_and_die(const char *path) {
    save_text(create_store(path), "a", "1");
    die(0);
}

static void die_while_creating(const char *path) {
    (void)signal(SIGXFSZ, die);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){10000, 10000});
    store_create(NULL, path, &TEST_ORIGIN, NULL, NULL);
}

static void a_killed_writer_loses_nothing(void **state) {
    store_fixture *at = *state;
    run_until_killed(save_and_die, at->path);
    uint64_t before = hash_file(at->path);
    store *file = open_store(at->path, true);
    assert_records(file, "", "a=1;");
    store_close(file);
    assert_int_equal(hash_file(at->path), before);
    file = open_store(at->path, false);
    assert_records(file, "", "a=1;");
    store_close(file);
    assert_int_equal(count_files(at), 1);
}

static void a_kill_while_creating_leaves_no_world(void **state) {
    store_fixture *at = *state;
    run_until_killed(die_while_creating, at->path);
    assert_open_fails(at->path, false, KARST_ERROR_NOT_FOUND, at->path);
    store_close(create_store(at->path));
    assert_int_equal(count_files(at), 1);
}

static void a_new_world_ignores_the_log_of_a_deleted_one(void **state) {
    store_fixture *at = *state;
    run_until_killed(save_and_die, at->path);
    assert_int_equal(remove(at->path), 0);
    store *file = create_store(at->path);
    assert_records(file, "", "");
    store_close(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        store_test(other_files_are_refused_and_left_alone),
        store_test(wrong_paths_are_explained),
        store_test(any_path_is_just_a_path),
        store_test(a_second_writer_is_refused_but_readers_are_not),
        store_test(a_reader_beside_a_writer_keeps_to_one_save),
        store_test(a_reader_of_a_closed_world_never_sees_a_later_save),
        store_test(whoever_closes_last_leaves_one_file),
        store_test(a_world_that_is_being_read_can_be_copied_but_not_removed),
        store_test(a_read_only_folder_can_be_read),
        store_test(a_killed_writer_loses_nothing),
        store_test(a_kill_while_creating_leaves_no_world),
        store_test(a_new_world_ignores_the_log_of_a_deleted_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
