/* Results go to standard output, and messages to standard error. */
#pragma once

#include "app/options.h"

/* Prints one line, whatever the arguments hold. */
void output_message(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Fails if anything could not be written. */
bool output_flush(karst_error *error);

struct cJSON;
/* Prints it as one line and frees it. It is not `whole` if memory ran out while it was built. */
bool output_json(struct cJSON *root, bool whole, karst_error *error);

typedef struct output_field {
    const char *group; /* NULL, or the JSON object that holds it */
    const char *name;
    const char *text; /* NULL for a number or a list */
    char digits[32];
    const char *const *items; /* of a list */
    size_t item_count;
} output_field;

output_field output_text(const char *name, const char *text);
output_field output_list(const char *name, const char *const *items, size_t count);
output_field output_integer(const char *name, int64_t value);
/* With at most that many decimals. */
output_field output_number(const char *group, const char *name, double value, int decimals);

/* Prints one line of JSON with --json, and otherwise a line for each field. */
bool output_fields(const options *given, const output_field *fields, size_t count,
                   karst_error *error);
