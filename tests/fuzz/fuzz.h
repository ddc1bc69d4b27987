/* What the fuzz targets share. A target keeps what is slow to make from one input to the next. */
#pragma once

#include "base/file.h"
#include "karst/starter.h"

/* Each target defines this. libFuzzer calls it, or else replay.c does. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define expect(condition) ((condition) ? (void)0 : fuzz_failed(#condition, "", __FILE__, __LINE__))
/* For a call that was given `&error`. */
#define expect_ok(call)                                                                            \
    do {                                                                                           \
        karst_error error = {0};                                                                   \
        if (!(call))                                                                               \
            fuzz_failed(#call, error.message, __FILE__, __LINE__);                                 \
    } while (0)

_Noreturn void fuzz_failed(const char *claim, const char *cause, const char *file, int line);
bool is_utf8(const char *text);
/* A refusal must have a code, and one line of UTF-8. */
void expect_clear_error(const karst_error *error);

/* Runs out early, so that huge requests fail quickly. For one thread. */
extern const karst_allocator SMALL_HEAP;

const karst_starter *fuzz_starter(void);
/* One of the game's terrains, in memory and on SMALL_HEAP. */
karst_world *small_world(const karst_block_def *blocks, size_t count, const char *terrain_name);
/* Whether so many unknown blocks have joined a table that it is time for a new one. */
bool is_crowded(const karst_blocks *blocks);

/* Makes an empty folder the current one and the home. It goes when the process ends. */
void enter_scratch_folder(void);
void empty_scratch_folder(void);
void put_file(const char *path, const void *bytes, size_t size);
