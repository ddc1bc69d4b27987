/* Light, as a pure function of a chunk's neighbourhood. */
#pragma once

#include "karst/light.h"
#include "voxel/column.h"

/* Working memory, for one thread at a time. */
typedef struct lighter lighter;

/* `simd` is resolved and available. NULL when memory runs out. */
lighter *lighter_create(karst_simd simd);
/* Takes NULL too. */
void lighter_destroy(lighter *work);
void lighter_run(lighter *work, const neighbourhood *around, karst_light_field *field);
