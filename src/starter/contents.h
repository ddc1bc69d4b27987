/* What base.zst holds once it is unpacked. tools/write_starter.c writes it. */
#pragma once

#include "karst/starter.h"
#include "terrain/stream.h"

enum { PICTURE_BYTES = KARST_STARTER_PICTURE_SIZE * KARST_STARTER_PICTURE_SIZE * 4 };

typedef struct stored_recipe {
    const uint8_t *bytes;
    size_t size;
} stored_recipe;

/* Definitions point into `quads` and `boxes`, and looks into `texels`. */
typedef struct starter_contents {
    LIST(karst_model_quad) quads;
    LIST(karst_cell_box) boxes;
    LIST(karst_block_def) blocks;
    LIST(const char *) titles;
    const uint8_t *texels;
    size_t texel_bytes;
    LIST(karst_look) looks;
    LIST(stored_recipe) recipes;
} starter_contents;

/* Writes them, or reads them into empty contents. Text, texels and recipes are then borrowed from
 * the stream's bytes. */
void contents_pass(stream *bytes, starter_contents *all);
/* Frees the lists. */
void contents_free(starter_contents *all);
