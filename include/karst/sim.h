/* What happens in a world: players, edits, flowing fluids and the clock, in fixed ticks.
 *
 * Call these from the world's thread. On a read-only world, players move and the clock runs, but
 * edits fail, fluids stand still and nothing is saved. */
#ifndef KARST_SIM_H
#define KARST_SIM_H

#include "karst/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct karst_sim karst_sim;
typedef struct karst_player karst_player;

enum {
    KARST_TICKS_PER_SECOND = 20,
    KARST_TICKS_PER_DAY = 24000,
    KARST_HOTBAR_SIZE = 9,
    KARST_PLAYER_NAME_LIMIT = 64, /* bytes */
    KARST_REACH = 6,              /* blocks from the eye */
    KARST_TOOL_REACH_LIMIT = 1024,
    /* Blocks a second. */
    KARST_FLY_SPEED_MIN = 1,
    KARST_FLY_SPEED_MAX = 500,
};

typedef struct karst_sim_def {
    /* Names of the blocks that new players hold. NULL leaves a slot empty. */
    const char *hotbar[KARST_HOTBAR_SIZE];
} karst_sim_def;

/* A world has one sim at a time. It takes up the saved players, clock and flow. `def` may be NULL.
 */
karst_sim *karst_sim_create(karst_world *world, const karst_sim_def *def, karst_error *error);
/* Hands what is unsaved to the world, and frees the sim even if that fails. Takes NULL too. */
bool karst_sim_close(karst_sim *sim, karst_error *error);
karst_world *karst_sim_world(const karst_sim *sim);
/* Players and the clock are saved with each edit and command, and every few seconds of ticks. This
 * saves them now, in the background. */
bool karst_sim_save_soon(karst_sim *sim, karst_error *error);
/* The same, but returns once they and all edits are on disk. */
bool karst_sim_save(karst_sim *sim, karst_error *error);

/* The fluid whose surface a point is under. Never waits: none where the world is not loaded. */
karst_fluid karst_sim_fluid_at(const karst_sim *sim, karst_vec3 point);

/* Takes the world and all who have joined to the dimension of that name, in any letter case. A new
 * one is made from the host's terrain of that name, except that the first dimension's terrain leads
 * back to it. Players arrive as they last left it, or else at its spawn, and bring their hotbars.
 * Each dimension has its own undo and flow, and the clock is shared. Views and charts start afresh.
 * This waits for saving and for the new ground, and goes nowhere if either fails. */
bool karst_sim_travel(karst_sim *sim, const char *dimension, karst_error *error);

/* ---- Time ---- */

/* Call once a frame, after karst_world_update(). It runs the ticks that have come due, at most a
 * second's worth, and never waits: a player whose surroundings are not loaded is held in place,
 * and fluids pause until theirs are. */
bool karst_sim_advance(karst_sim *sim, double seconds, karst_error *error);
/* Runs ticks and waits for whatever they need, so the outcome never depends on timing. */
bool karst_sim_tick(karst_sim *sim, uint32_t count, karst_error *error);

typedef struct karst_clock {
    uint32_t time; /* ticks since midnight */
    uint32_t day;  /* midnights that have passed */
    bool stopped;  /* only the time of day stops: players and fluids go on */
} karst_clock;

karst_clock karst_sim_clock(const karst_sim *sim);
/* A time past the end of the day wraps round. */
void karst_sim_set_clock(karst_sim *sim, karst_clock clock);
/* For drawing: 0 at midnight and 0.5 at noon, moving smoothly between ticks. */
double karst_sim_time_of_day(const karst_sim *sim);
/* Reads "HH:MM", from 0:00 to 24:00, as ticks since midnight. Any thread may call this. */
bool karst_time_parse(const char *text, uint32_t *time, karst_error *error);

/* ---- Edits ----
 *
 * Each is all or nothing, one step of history, and waits for its place to load. Blocks beside it
 * take their new shapes, or go if they have lost their support or their other half; fluids and sand
 * beside it wake. `changed`, which may be NULL, gets the number of cells that now differ. A block
 * that needs support goes only where it finds some outside the box, and the edit fails if that is
 * nowhere; only what hangs on a wall may come before its wall. */

/* These two put the very state that they are given. */
bool karst_sim_set_block(karst_sim *sim, karst_pos pos, karst_block block, uint64_t *changed,
                         karst_error *error);
bool karst_sim_fill(karst_sim *sim, karst_box box, karst_block block, uint64_t *changed,
                    karst_error *error);
/* Fills a box, and chooses the unsaid states as karst_form tells: fences join, a ladder turns to
 * its wall, and a door gets both halves. */
bool karst_sim_build(karst_sim *sim, karst_box box, karst_block_choice choice, uint64_t *changed,
                     karst_error *error);
/* Sand that has fallen since the edit goes back with it. */
bool karst_sim_undo(karst_sim *sim, uint64_t *changed, karst_error *error);
bool karst_sim_redo(karst_sim *sim, uint64_t *changed, karst_error *error);

/* ---- Players ---- */

/* The player of that name, who lives as long as the sim and moves from now on. A new one stands on
 * dry, open ground near 0,0, or under a roof on a cave's floor; finding that waits for the world.
 * The world's floor and sides are solid, so in empty space that is the floor. */
karst_player *karst_sim_join(karst_sim *sim, const char *name, karst_error *error);

/* Those who have joined. NULL past the last. */
karst_player *karst_sim_player_at(const karst_sim *sim, size_t index);
/* Borrowed for the life of the sim. */
const char *karst_player_name(const karst_player *player);

typedef struct karst_player_state {
    karst_vec3 feet;
    double yaw;   /* degrees from 0 up to 360: 0 looks north and 90 east */
    double pitch; /* degrees from -90 to 90, which looks up */
    bool on_ground;
    bool flying;
    bool noclip;                     /* flying, and through blocks */
    bool waiting;                    /* held in place until the chunks around have loaded */
    karst_fluid fluid;               /* what the body is in */
    double fly_speed;                /* blocks a second; sprinting doubles it, up to the limit */
    double stick_right, stick_ahead; /* from -1 to 1 */
    karst_block hotbar[KARST_HOTBAR_SIZE]; /* KARST_AIR in an empty slot */
    int slot;                              /* the selected one, from 0 */
} karst_player_state;

/* Borrowed for the life of the sim, and always up to date. */
const karst_player_state *karst_player_get(const karst_player *player);
/* For drawing: moves smoothly between ticks. */
karst_vec3 karst_player_eye(const karst_player *player);
/* The unit vector of a yaw and a pitch. Any thread may call this. */
karst_vec3 karst_look_direction(double yaw, double pitch);

typedef enum karst_key {
    KARST_KEY_FORWARD = 1 << 0,
    KARST_KEY_BACK = 1 << 1,
    KARST_KEY_LEFT = 1 << 2,
    KARST_KEY_RIGHT = 1 << 3,
    KARST_KEY_JUMP = 1 << 4,  /* also swims and flies up */
    KARST_KEY_SNEAK = 1 << 5, /* also flies down */
    KARST_KEY_SPRINT = 1 << 6,
} karst_key;

/* The karst_key bits that are down. Call it at every change: a key that goes down and up between
 * two ticks then still counts for one. Double taps and repeating clicks are the host's to time. */
void karst_player_set_keys(karst_player *player, uint32_t keys);
/* Movement by a stick, which adds to that of the keys and lasts until the next call. A length of 1
 * or more is full speed, and what is not finite counts as none. */
void karst_player_set_stick(karst_player *player, double right, double ahead);
/* Takes effect at once. Yaw wraps round, pitch is clamped, and what is not finite is ignored. */
void karst_player_look(karst_player *player, double yaw, double pitch);
/* Flight lasts until it is turned off, on the ground too. */
void karst_player_set_flying(karst_player *player, bool flying);
/* It begins flight, and ends with it. When it ends, a player inside blocks rises out of them. */
void karst_player_set_noclip(karst_player *player, bool noclip);
/* Clamped to the limits. */
void karst_player_set_fly_speed(karst_player *player, double speed);
/* Never waits. Fails outside the world. A player inside blocks rises out of them. */
bool karst_player_teleport(karst_player *player, karst_vec3 feet, karst_error *error);
/* Goes to where a new player would start in this dimension, as it now is. Waits for the world. */
bool karst_player_return_to_spawn(karst_player *player, karst_error *error);
/* Waits for the chunks around the player, and brings `on_ground` and `fluid` up to date. */
bool karst_player_sense(karst_player *player, karst_error *error);

/* ---- The hand ---- */

/* Any number wraps round to a slot. */
void karst_player_select(karst_player *player, int slot);
/* Puts a block in the selected slot. */
void karst_player_hold(karst_player *player, karst_block block);
/* Steps the held block forwards or backwards through every kind that can be held. */
void karst_player_step_held(karst_player *player, int steps);

typedef struct karst_target {
    karst_pos cell;
    karst_face face;     /* the one that is aimed at */
    karst_block block;   /* KARST_AIR for the world's floor and sides, which can be built on */
    karst_vec3 min, max; /* the box around its outline, within the cell: 0 to 1 */
    karst_vec3 point;    /* where aim meets it, likewise */
    /* It is smooth ground: the cell is one just inside, and the point may lie a little beyond. */
    bool smooth;
} karst_target;

/* What the player aims at from karst_player_eye(), if anything is within reach. Aim passes through
 * fluids, but a player who holds one can aim at sources. Never waits. */
bool karst_player_target(const karst_player *player, karst_target *target);
/* The same for a tool with a reach of its own, up to KARST_TOOL_REACH_LIMIT blocks. */
bool karst_player_target_within(const karst_player *player, double reach, karst_target *target);
/* Where there is nothing to break or no room to place, these succeed and change nothing. */
bool karst_player_break(karst_player *player, karst_error *error);
/* Opens or shuts a door, a trapdoor or a gate instead, unless the sneak key is down. */
bool karst_player_place(karst_player *player, karst_error *error);
/* Selects the slot that has the target's kind of block, or else takes one in hand. */
void karst_player_pick(karst_player *player);

#ifdef __cplusplus
}
#endif
#endif
