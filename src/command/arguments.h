/* From words to typed values. These run in the "C" locale, and need an error to fill. */
#pragma once

#include "command/words.h"

typedef struct parser {
    const karst_argument *argument; /* the one being read */
    karst_call *call;
    const words *split;
    size_t next;   /* word to take */
    size_t blamed; /* the word last asked for: past the last one, if there were too few */
    char *spare;   /* room for values that are not words as they stand */
    size_t spare_size;
    karst_error *error;
} parser;

size_t argument_count(const karst_command *command);
/* How many words it takes. Text takes any more too. */
size_t argument_width(const karst_argument *argument);
bool argument_is_numeric(const karst_argument *argument);
/* What is wrong with a declaration's arguments, or NULL. */
const char *arguments_fault(const karst_command *command);
bool argument_read(parser *input, karst_value *value);
