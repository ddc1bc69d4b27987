/* The console of the world that is being played. */
#pragma once

#include "app/game.h"
#include "app/shell.h"

typedef struct console console;

/* Borrows the game. */
console *console_create(const game *played, karst_error *error);
/* Takes NULL too. */
void console_destroy(console *talk);

/* The rest work on app->session. */

/* Pushes its screen, with that much typed. */
void console_open(shell *app, const char *typed);
/* Brings the build in a file to stand in front of the player. */
void console_import(shell *app, const char *path);
/* Whether any command has been answered in this session. */
bool console_has_answered(const shell *app);
/* Recent answers, as part of the HUD. */
void console_draw_lingering(shell *app);
/* The y that this frame has left free for notices, above the HUD and the console. */
int console_top(shell *app);
