/* One writer for each format. */
#pragma once

#include "formats/bytes.h"
#include "karst/formats.h"

/* An export under way. */
typedef struct outlet {
    karst_world *world;
    const karst_blocks *blocks;
    karst_box box; /* in the world */
    const karst_clip *clip;
    const uint64_t *counts; /* the clip's cells, by block */
    karst_appearance appearance;
    byte_writer file;
    karst_error *error;
} outlet;

/* These refuse a box that the format cannot hold, before any of it is loaded. */
bool sponge_holds(karst_box box, karst_error *error);
bool glb_holds(karst_box box, karst_error *error);

bool write_glb(outlet *out);
bool write_sponge(outlet *out);
bool write_vox(outlet *out);
