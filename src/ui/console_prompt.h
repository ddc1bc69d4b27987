/* The line being typed in the console, with its advice and its completions. It draws nothing. */
#pragma once

#include "karst/command.h"
#include "ui/field.h"

/* Start it with the commands, the player and zeroes. */
typedef struct console_prompt {
    karst_commands *commands;
    karst_player *player;
    ui_field field;
    editor advised; /* the line that the advice is about: as typed, while choices are tried */
    karst_advice advice;
    bool listing;  /* the completions show */
    bool choosing; /* and one of them stands in the line */
    size_t choice;
} console_prompt;

/* Replaces the line, and lists nothing until it is edited. */
void prompt_set(console_prompt *prompt, const char *line);
/* Call after the field has had an event. */
void prompt_follow_field(console_prompt *prompt);
/* Takes the only completion, or else tries the next or the one before. */
void prompt_step(console_prompt *prompt, bool forwards);
void prompt_accept(console_prompt *prompt, size_t choice);
