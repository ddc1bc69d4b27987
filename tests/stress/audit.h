/* Compares all that the bot's world has kept up to date with the same made from scratch. */
#pragma once

#include "stress/bot.h"

/* How much has been compared. */
typedef struct audit {
    uint64_t checkpoints, near_meshes, far_meshes, map_tiles, pictures, lit_cells, chunks;
} audit;

/* Lets the view settle, and opens the file a second time for the comparison. */
void audit_checkpoint(audit *tally, bot *self);
/* Call after bot_end(). The file must be sound, and have every chunk that ever changed. Its far
 * view, which was built up edit by edit, must equal that of a copy which works it out anew, for
 * `reach` blocks around home. */
void audit_file(audit *tally, const bot *self, int reach);
