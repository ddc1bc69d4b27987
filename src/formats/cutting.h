/* A clip with air all round it, so that its meshes are closed at its sides. */
#pragma once

#include "karst/clip.h"
#include "voxel/column.h"

/* Smooth ground at the clip's sides has its surface partly in the chunks beyond, so the clip's grid
 * is moved this many chunks along each axis. */
enum { CUTTING_MARGIN = 1 };

typedef struct cutting {
    const karst_clip *clip;
    karst_chunk_pos size; /* margins included */
    column **columns;     /* [z * size.x + x] */
    column *blank;
} cutting;

/* Borrows the clip. The watcher follows the work. Free it even if this fails. */
bool cutting_make(cutting *cut, const karst_clip *clip, karst_world *watched, karst_error *error);
void cutting_free(cutting *cut);
neighbourhood cutting_around(const cutting *cut, karst_chunk_pos pos);
