#pragma once

#include "base/plain_locale.h"
#include "command/advice.h"
#include "command/reply.h"

enum { TICK_LIMIT = 1000000 /* in one command */ };

struct karst_commands {
    karst_sim *sim;
    LIST(karst_command) declared;
    thread_locale plain_locale;
    karst_reply reply;
    advice_store advice;
    karst_terrain_lister *list_terrains;
    void *terrains;
    karst_appearance appearance;
};

/* The form after `form`, or the first for NULL, of the command of that name in any letter case.
 * With no name, of any command. */
const karst_command *commands_next_form(const karst_commands *commands, const char *name,
                                        const karst_command *form);

/* Adds the fields x, y and z. */
void answer_point(karst_reply *reply, karst_vec3 point);
/* With the number of blocks that an edit has changed. Always true. */
bool answer_changed(karst_reply *reply, uint64_t changed);
/* Answers as `where` does. */
bool answer_where(const karst_call *call, karst_error *error);

/* The built-in commands. Each table ends with one that has no name. */
extern const karst_command FILE_COMMANDS[], HELP_COMMANDS[], TRAVEL_COMMANDS[], SCULPT_COMMANDS[];
extern const karst_command BLOCK_COMMANDS[], PLAYER_COMMANDS[], PLACE_COMMANDS[], WORLD_COMMANDS[];
extern const karst_command SELECTION_COMMANDS[], SHAPE_COMMANDS[], CLIP_COMMANDS[];
