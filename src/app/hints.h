/* Rows that tell the player which keys do what, as they are really bound. */
#pragma once

#include "app/bindings.h"
#include "ui/hud.h"

enum { PLAY_HINT_LIMIT = 16 };

/* The first key of each action from `first` to `last`, and what they do. Its label is empty if
 * they have none on that device. */
hud_row hint_for(const bindings *keys, bool on_pad, action first, action last, const char *meaning);
/* Returns how many it has filled. */
size_t hints_of_play(const bindings *keys, bool on_pad, hud_row rows[PLAY_HINT_LIMIT]);
