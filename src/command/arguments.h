/* From words to typed values. These run in the "C" locale, and need an error to fill. */
#pragma once

#include "karst/command.h"

/* Cuts the next word out of a line and steps past it. NULL at the end, or at a comment. */
char *next_word(char **line);

size_t argument_count(const karst_command *command);
/* What is wrong with a declaration's arguments, or NULL. */
const char *arguments_fault(const karst_command *command);
/* Reads the rest of a line into the call's values. */
bool arguments_read(const karst_command *command, char *line, karst_call *call, karst_error *error);

enum { USAGE_SIZE = 256 };

/* As "fill BOX BLOCK" or "help [COMMAND]". */
const char *command_usage(const karst_command *command, char usage[USAGE_SIZE]);
