/* An open world with the one player in it. */
#pragma once

#include "app/worlds.h"
#include "karst/sim.h"

typedef struct game {
    file_path path;
    pack_set *packs;
    pack_roll roll;
    karst_world *world;
    karst_sim *sim;
    karst_player *player;
    bool given_up; /* what is unsaved is not wanted, or is in a copy */
} game;

typedef enum game_access { GAME_READ, GAME_WRITE, GAME_CREATE } game_access;

/* `name` is the WORLD of the command line. It follows --dimension. Close the game even if this
 * fails. */
bool game_open(game *played, const char *name, game_access access, const options *given,
               karst_error *error);
/* As karst_world_update(), but damage is only told. */
bool game_update(const game *played, karst_error *error);
/* Saves and frees it; what cannot be saved goes to a copy in the data folder, if that can be made.
 * True if the work before was `ok` and so is this. */
bool game_close(game *played, bool ok, karst_error *error);
