/* A clip with air all round it, so that its meshes are closed at its sides. */
#pragma once

#include "karst/clip.h"
#include "karst/vertices.h"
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

/* The triangles are borrowed for the call. False stops the work, with the error filled in. */
typedef bool triangles_taker(void *context, karst_chunk_pos pos, const karst_triangles *triangles);
/* Meshes each chunk that may have faces, with no light, and in the same order every time. The
 * watcher follows the work. */
bool cutting_mesh(const cutting *cut, karst_world *world, triangles_taker *take, void *context,
                  karst_error *error);
