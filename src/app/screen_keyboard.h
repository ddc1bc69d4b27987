/* Keys on the screen, for typing with a gamepad. */
#pragma once

#include "app/shell.h"
#include "ui/field.h"

/* Opens over the top screen, which then gets the events that a real keyboard would give it. It
 * borrows that screen's focused field, to show what has been typed. */
void screen_keyboard_open(shell *app, const ui_field *field);
