/* Sound copies of worlds that are damaged, or cannot be saved. */
#pragma once

#include "app/game.h"

size_t audit_count_losses(const karst_audit *audit);
/* What it is, and where. */
file_path damage_describe(const karst_damage *found);

/* The audit's list is the caller's to free after either of these, even if it fails. */
bool world_repair(const file_path *from, const file_path *to, const options *given,
                  karst_audit *audit, karst_error *error);
/* The copy has the unsaved edits too. */
bool game_rescue(const game *played, const file_path *to, karst_audit *audit, karst_error *error);
