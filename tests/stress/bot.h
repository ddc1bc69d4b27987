/* A player who does everything at random, in a saved world that streams as the game's does. */
#pragma once

#include "karst/chart.h"
#include "karst/command.h"
#include "karst/starter.h"
#include "library/screen.h"
#include "stress/diary.h"
#include "stress/display.h"

enum { BOT_HAUNT_LIMIT = 12, BOT_CHART_LEVELS = 4 };

typedef struct bot {
    uint64_t random;
    const karst_starter *starter;
    const char *path;
    karst_world *world;
    karst_sim *sim;
    karst_player *player;
    karst_commands *commands;
    karst_chart *chart;
    screen shown;
    display *drawing;
    diary edits;
    karst_pos haunts[BOT_HAUNT_LIMIT]; /* places to come back to; the first is home */
    karst_pos busy_at;                 /* where it last worked */
    int jobs_a_frame, polls_a_frame;   /* how fast its machine is, for now */
    uint64_t frames, commands_run, commands_refused;
} bot;

/* `def` names the file, the seed and the allocator. The bot must not move. */
void bot_begin(bot *self, const karst_starter *starter, const char *terrain, karst_world_def def);
/* Closes the world. The diary is left, to be compared with the file. */
void bot_end(bot *self);

/* Runs a command, which may fail only as a player should expect: with nothing to undo, say. */
__attribute__((format(printf, 2, 3))) bool bot_say(bot *self, const char *format, ...);
/* Frames of the game's loop, which never wait. */
void bot_play(bot *self, int frames);
/* Takes the distance and the detail of that number, which wraps round. */
void bot_set_range(bot *self, size_t number);

static inline int32_t bot_roll(bot *self, int32_t low, int32_t high) {
    return random_between(&self->random, low, high);
}

static inline karst_pos bot_feet(const bot *self) {
    return karst_pos_at(karst_player_get(self->player)->feet);
}

/* The tile of a map that has the bot on it. */
static inline karst_tile_pos bot_chart_tile(const bot *self, int index) {
    karst_pos feet = bot_feet(self);
    int level = 2 * index;
    return (karst_tile_pos){level, feet.x >> (CHUNK_SHIFT + level),
                            feet.z >> (CHUNK_SHIFT + level)};
}
