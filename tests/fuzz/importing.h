/* What the targets for other programs' files share. */
#pragma once

#include "formats/writers.h"
#include "fuzz/fuzz.h"

typedef struct import_trial {
    const karst_block_def *blocks;
    size_t block_count;
    bool (*write)(outlet *out); /* to a format that holds all that is read */
} import_trial;

/* With the game's blocks, and back out as a .schem. */
import_trial trial_of_builds(void);

/* Imports the file, and expects a clear error or else a clip that survives being written and read
 * again. A process keeps to one trial. */
void try_import(import_trial trial, const uint8_t *file, size_t size);
/* The same for a header and a body that is packed first, so that changes reach what is inside. */
void try_packed_import(import_trial trial, byte_span header, byte_span body, int window_bits);
