/* Light, as a pure function of a chunk's neighbourhood. */
#pragma once

#include "karst/light.h"
#include "voxel/column.h"

/* Working memory, for one thread at a time. */
typedef struct lighter lighter;

/* `simd` is resolved and available. NULL when memory runs out. */
lighter *lighter_create(const karst_allocator *heap, karst_simd simd);
/* Takes NULL too. */
void lighter_destroy(lighter *work);
void lighter_run(lighter *work, const neighbourhood *around, karst_light_field *field);

/* How much light has been loaded in order to spread it, since the lighter was made. A load is one
 * vector of words, and a word is one row of cells at one level. Setting bits in the field counts as
 * writing, and blocks are not light. */
typedef struct light_reads {
    uint64_t loads, words;
} light_reads;

light_reads lighter_reads(const lighter *work);
