#include "fuzz/fuzz.h"

#include "voxel/blocks.h"

#include <dirent.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { HEAP_BYTES = 96 << 20, STRANGER_LIMIT = 8192 };

void fuzz_failed(const char *claim, const char *cause, const char *file, int line) {
    (void)fprintf(stderr, "%s:%d: expected %s\n%s\n", file, line, claim, cause);
    abort();
}

bool is_utf8(const char *text) {
    static bool ready;
    expect(ready = ready || setlocale(LC_CTYPE, "C.UTF-8"));
    return mbstowcs(NULL, text, 0) != (size_t)-1;
}

void expect_clear_error(const karst_error *error) {
    const char *text = error->message;
    if (error->code == KARST_OK || !text[0] || strpbrk(text, "\r\n") || !is_utf8(text))
        fuzz_failed("a clear error", text, __FILE__, __LINE__);
}

static void *allocate(void *taken, size_t size) {
    if (size > HEAP_BYTES - *(size_t *)taken)
        return NULL;
    *(size_t *)taken += size;
    return malloc(size);
}

static void release(void *taken, void *memory, size_t size) {
    *(size_t *)taken -= size;
    free(memory);
}

const karst_allocator SMALL_HEAP = {allocate, release, &(size_t){0}};

const karst_starter *fuzz_starter(void) {
    static karst_starter *starter;
    if (!starter)
        expect_ok(starter = karst_starter_load(NULL, &error));
    return starter;
}

karst_world *small_world(const karst_block_def *blocks, size_t count, const char *terrain_name) {
    karst_world_def def = {.blocks = blocks,
                           .block_count = count,
                           .threads = KARST_THREADS_NONE,
                           .allocator = &SMALL_HEAP};
    karst_world *world = NULL;
    expect_ok(world = karst_starter_create_world(fuzz_starter(), terrain_name, &def, &error));
    return world;
}

bool is_crowded(const karst_blocks *blocks) {
    return blocks_count_all(blocks) > blocks->defined_count + STRANGER_LIMIT;
}

static char scratch_folder[4096];

void empty_scratch_folder(void) {
    DIR *folder = opendir(scratch_folder);
    expect(folder);
    for (const struct dirent *entry; (entry = readdir(folder));)
        unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
}

static void remove_scratch_folder(void) {
    empty_scratch_folder();
    rmdir(scratch_folder);
}

void enter_scratch_folder(void) {
    if (scratch_folder[0])
        return;
    const char *parent = getenv("TMPDIR");
    (void)snprintf(scratch_folder, sizeof scratch_folder, "%s/karst-fuzz-XXXXXX",
                   parent ? parent : "/tmp");
    expect(mkdtemp(scratch_folder) && chdir(scratch_folder) == 0);
    expect(setenv("HOME", scratch_folder, true) == 0 && atexit(remove_scratch_folder) == 0);
}

void put_file(const char *path, const void *bytes, size_t size) {
    unlink(path); /* quicker than cutting it short, which waits for the disk */
    FILE *file = fopen(path, "wb");
    expect(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}
