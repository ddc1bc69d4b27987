/* What the commands that build have in common. */
#pragma once

#include "command/commands.h"
#include "karst/build.h"

/* The sides of the world, as karst_face numbers them, and then those of the player. */
extern const char *const DIRECTION_WORDS[];

#define REGION_ARGUMENT                                                                            \
    { .name = "BOX", .type = KARST_ARGUMENT_REGION }
#define BLOCK_ARGUMENT(title)                                                                      \
    { .name = (title), .type = KARST_ARGUMENT_BLOCK }
#define PLACE_ARGUMENT                                                                             \
    { .name = "X Y Z", .type = KARST_ARGUMENT_POSITION }
#define WHOLE_ARGUMENT(title, least, most)                                                         \
    { .name = (title), .type = KARST_ARGUMENT_INTEGER, .min = (least), .max = (most) }
#define OPTION_ARGUMENT(title)                                                                     \
    { .name = (title), .type = KARST_ARGUMENT_KEYWORD, .optional = true }
#define DIRECTION_ARGUMENT                                                                         \
    { "DIRECTION", KARST_ARGUMENT_CHOICE, .optional = true, .choices = DIRECTION_WORDS }

/* Left out, it is the way that the player looks. */
karst_face direction_given(const karst_call *call, const karst_value *direction);
/* The cell of the player's feet. */
karst_pos caller_cell(const karst_call *call);

/* Returns true. */
bool answer_size(karst_reply *reply, const char *verb, karst_pos size);
/* Adds a field that is [x, y, z]. */
void answer_triple(karst_reply *reply, const char *field, karst_pos pos);
