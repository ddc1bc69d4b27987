/* Pictures of blocks: each seen from above a corner. */
#pragma once

#include "pack/pack.h"
#include "ui/canvas.h"

typedef struct icon_source {
    const pack_set *packs;
    const karst_blocks *blocks;
} icon_source;

/* `square` is at most SPRITE_SIZE_LIMIT wide. Air has no icon. */
void icon_draw(canvas *flat, const icon_source *source, karst_block block, canvas_rect square);
/* What players call it: its title, or its name if no pack defines it. */
const char *icon_title(const icon_source *source, karst_block block);
