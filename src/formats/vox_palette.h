/* The 255 colours that a .vox file may have, for any number of blocks. */
#pragma once

#include "formats/vox_file.h"
#include "formats/writers.h"

typedef struct vox_palette {
    uint32_t colors[VOX_COLOR_COUNT];   /* 0xRRGGBB, from entry 1 */
    uint8_t entries[KARST_BLOCK_LIMIT]; /* by block; 0 for air */
} vox_palette;

/* The palette must be all zero. */
bool vox_palette_choose(vox_palette *palette, const outlet *out);
