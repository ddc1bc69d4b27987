/* The words that an argument could be: for completing one, and for mending one. */
#pragma once

#include "karst/command.h"

/* Some words have parts, such as a block's states. Options are for the last part of `typed`. */
struct karst_options {
    const char *typed;
    const char *part; /* within `typed`; set before any option is offered */
    /* `ending` follows the option once it is chosen: " " if nothing more can. */
    void (*take)(karst_options *options, const char *text, size_t length, const char *ending);
    void *context;
};

/* For the `place`th word of an argument. */
void options_of_argument(const karst_call *call, const karst_argument *argument, size_t place,
                         karst_options *options);
void options_of_blocks(const karst_blocks *blocks, karst_options *options);

/* Adds the nearest option to the error of a word that was refused, and narrows the span to its
 * first bad part. False if none is near. */
bool options_suggest(const karst_call *call, const karst_argument *argument, const char *typed,
                     karst_span *span, karst_error *error);

/* A line's first word. */
extern const karst_argument COMMAND_NAME_ARGUMENT;
