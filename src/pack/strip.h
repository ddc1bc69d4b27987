/* A resource pack's PNG, with what its .mcmeta says of the frames in it. */
#pragma once

#include "pack/archive.h"
#include "pack/bitmap.h"
#include "pack/pack.h"

typedef struct strip {
    bitmap image; /* it has no texels if the pack has no such file */
    int frame_width, frame_height, frame_count;
    pack_step *steps; /* from malloc() */
    size_t step_count;
} strip;

/* `name` has no ending. */
bool strip_exists(archive *source, const char *name);
/* Errors name the file. Free the strip either way. */
bool strip_read(strip *read, archive *source, const char *name, karst_error *error);
void strip_free(strip *read);
/* Stretches a frame over all of `to`. */
void strip_copy_frame(const strip *read, int frame, bitmap to);
