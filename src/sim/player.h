#pragma once

#include "karst/build.h"
#include "karst/senses.h"
#include "sim/body.h"

/* All that a tick changes. */
typedef struct motion {
    fixed3 feet;
    fixed3 velocity; /* a tick */
    fixed crouch;    /* how far the eye is lowered */
    fixed stoop;     /* and how far it still trails the feet after a step up */
} motion;

struct karst_player {
    karst_sim *sim;
    char name[KARST_PLAYER_NAME_LIMIT + 1];
    karst_player_state state;
    motion now, before; /* `before` is a tick older */
    karst_kit kit;
    karst_deed deed;
    uint32_t keys;
    uint32_t taps; /* keys that went down since the last tick */
    bool joined;   /* the others are only kept */
    bool unsaved;
};

/* Adds a player, who has not joined, to the sim. */
karst_player *player_add(karst_sim *sim, const char *name, karst_error *error);
/* Where the sim's list has the player of that name, or NULL. */
karst_player **player_find(const karst_sim *sim, const char *name);
bool player_name_is_valid(const char *name);
bool feet_are_in_world(karst_vec3 feet);
/* Puts the player there, at rest. */
void player_put(karst_player *player, fixed3 feet);
fixed3 player_eye(const karst_player *player);

/* Fails only if it waits. */
bool player_tick(karst_player *player, bool waits, karst_error *error);

bool players_load(karst_sim *sim, karst_error *error);
/* Within an edit. */
bool player_put_record(const karst_player *player, karst_error *error);
