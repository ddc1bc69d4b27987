/* A fixed series of commands, and a way to tell how many of them a world has had. Each spans
 * several chunks, so half of one would show. */
#pragma once

#include "karst/sim.h"
#include "support/test.h"

enum { CHRONICLE_LENGTH = 12, CHRONICLE_LARGE_STEP = 3 };

typedef struct chronicle {
    bool large;                            /* one command changes hundreds of chunks */
    uint64_t hashes[CHRONICLE_LENGTH + 1]; /* after that many */
} chronicle;

chronicle chronicle_compose(bool large);
/* A world of LEVEL_LAND and the test blocks, to create or to open. */
karst_world_def chronicle_def(const char *path, int threads);
/* Replaces any world at that path with a new one, which is closed. */
void chronicle_begin(const char *path);
bool chronicle_step(const chronicle *story, karst_sim *sim, int step, karst_error *error);
/* Opens and closes the world. The test fails unless it is as some number of commands left it. */
int chronicle_progress(const chronicle *story, const char *path, bool read_only);
/* Mends a world that was repaired. It must then be sound, with the marks that it would get if it
 * had none. */
void assert_mends(const char *path);
