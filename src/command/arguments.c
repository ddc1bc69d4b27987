#include "command/arguments.h"

#include "command/text.h"
#include "voxel/block_name.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char SPACES[] = " \t\r\n";
static const double LARGEST_EXACT = 9007199254740992.0;

enum { CHOICE_LIMIT = 32 };

typedef struct parser {
    const karst_command *command;
    const karst_argument *argument;
    const karst_call *call;
    char *line; /* what is left of it */
    karst_error *error;
} parser;

char *next_word(char **line) {
    char *word = *line + strspn(*line, SPACES);
    if (*word == '\0' || *word == '#')
        return NULL;
    char *end = word + strcspn(word, SPACES);
    *line = end + (*end != '\0');
    *end = '\0';
    return word;
}

static bool is_at_end(const parser *input) {
    char next = input->line[strspn(input->line, SPACES)];
    return next == '\0' || next == '#';
}

size_t argument_count(const karst_command *command) {
    size_t count = 0;
    while (count < KARST_ARGUMENT_LIMIT && command->arguments[count].name)
        count++;
    return count;
}

const char *command_usage(const karst_command *command, char usage[USAGE_SIZE]) {
    size_t used = (size_t)snprintf(usage, USAGE_SIZE, "%s", command->name);
    for (size_t i = 0; i < argument_count(command) && used < USAGE_SIZE; i++)
        used += (size_t)snprintf(usage + used, USAGE_SIZE - used,
                                 command->arguments[i].optional ? " [%s]" : " %s",
                                 command->arguments[i].name);
    return usage;
}

static const char *take_word(parser *input) {
    const char *word = next_word(&input->line);
    char usage[USAGE_SIZE];
    if (!word)
        karst_fail(input->error, KARST_ERROR_INVALID, "too few words for %s; write %s",
                   input->argument->name, command_usage(input->command, usage));
    return word;
}

/* Plain decimals only: strtod() alone would also take "nan", "inf" and "0x10". */
static bool parse_number(const char *text, bool whole, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end != text && *end == '\0' &&
           text[strspn(text, whole ? "+-0123456789" : "+-0123456789.eE")] == '\0';
}

typedef struct quantity {
    const char *name;
    bool whole;
    double min, max;
    const double *origin; /* what ~ stands for; NULL where it is not allowed */
} quantity;

static bool read_quantity(parser *input, quantity wanted, double *number) {
    const char *word = take_word(input);
    if (!word)
        return false;
    bool relative = wanted.origin && word[0] == '~';
    *number = 0;
    if (!(relative && word[1] == '\0') &&
        !parse_number(word + relative, wanted.whole && !relative, number))
        return karst_fail(input->error, KARST_ERROR_INVALID, "%s must be a %s, not \"%.40s\"",
                          wanted.name, wanted.whole ? "whole number" : "number", word);
    if (relative)
        *number = wanted.whole ? floor(*wanted.origin + *number) : *wanted.origin + *number;
    if (*number < wanted.min || *number > wanted.max)
        return karst_fail(input->error, KARST_ERROR_INVALID,
                          "%s must be from %.15g to %.15g, and \"%.40s\" is not", wanted.name,
                          wanted.min, wanted.max, word);
    return true;
}

static bool read_number(parser *input, karst_value *value) {
    const karst_argument *argument = input->argument;
    bool whole = argument->type == KARST_ARGUMENT_INTEGER;
    if (!read_quantity(input, (quantity){argument->name, whole, argument->min, argument->max, NULL},
                       &value->number))
        return false;
    value->integer = whole ? (int64_t)value->number : 0;
    return true;
}

static bool read_coordinates(parser *input, bool whole, bool with_y, karst_vec3 *point) {
    const karst_vec3 *feet = &karst_player_get(input->call->player)->feet;
    /* A point may lie anywhere in the last cell, up to its far side. */
    double beyond = whole ? 0 : 1, edge = KARST_WORLD_RADIUS, top = KARST_WORLD_HEIGHT - 1;
    quantity x = {"X", whole, -edge, edge + beyond, &feet->x};
    quantity y = {"Y", whole, 0, top + beyond, &feet->y};
    quantity z = {"Z", whole, -edge, edge + beyond, &feet->z};
    return read_quantity(input, x, &point->x) && (!with_y || read_quantity(input, y, &point->y)) &&
           read_quantity(input, z, &point->z);
}

static bool read_cell(parser *input, bool with_y, karst_pos *pos) {
    karst_vec3 point = {0};
    if (!read_coordinates(input, true, with_y, &point))
        return false;
    *pos = karst_pos_at(point);
    return true;
}

static bool read_column(parser *input, karst_value *value) {
    return read_cell(input, false, &value->pos);
}

static bool read_position(parser *input, karst_value *value) {
    return read_cell(input, true, &value->pos);
}

static bool read_point(parser *input, karst_value *value) {
    return read_coordinates(input, false, true, &value->point);
}

static bool read_box(parser *input, karst_value *value) {
    karst_pos first, second;
    if (!read_cell(input, true, &first) || !read_cell(input, true, &second))
        return false;
    value->box = karst_box_between(first, second);
    return true;
}

static bool find_choice(parser *input, const char *word, size_t length, int *choice) {
    const char *const *choices = input->argument->choices;
    suggestion search = {.typed = word, .typed_length = length};
    char advice[USAGE_SIZE] = "use one of:";
    for (*choice = 0; choices && choices[*choice]; ++*choice) {
        const char *option = choices[*choice];
        if (strlen(option) == length && strncasecmp(word, option, length) == 0)
            return true;
        suggestion_weigh(&search, option, strlen(option));
        size_t used = strlen(advice);
        (void)snprintf(advice + used, sizeof advice - used, "%s %s", *choice ? "," : "", option);
    }
    karst_fail(input->error, KARST_ERROR_INVALID, "\"%.*s\" does not fit %s",
               length < 40 ? (int)length : 40, word, input->argument->name);
    return suggestion_fail(&search, input->argument->type == KARST_ARGUMENT_TIME ? NULL : advice,
                           input->error);
}

static bool read_word(parser *input, karst_value *value) {
    value->word = take_word(input);
    return value->word != NULL;
}

static bool read_choice(parser *input, karst_value *value) {
    return read_word(input, value) &&
           find_choice(input, value->word, strlen(value->word), &value->choice);
}

static bool read_flags(parser *input, karst_value *value) {
    if (!read_word(input, value))
        return false;
    for (const char *flag = value->word;; flag++) {
        size_t length = strcspn(flag, "+");
        int choice;
        if (!find_choice(input, flag, length, &choice))
            return false;
        value->flags |= 1U << choice;
        flag += length;
        if (*flag == '\0')
            return true;
    }
}

static bool read_time(parser *input, karst_value *value) {
    if (!read_word(input, value))
        return false;
    value->choice = -1;
    if (strpbrk(value->word, "0123456789"))
        return karst_time_parse(value->word, &value->time, input->error);
    return find_choice(input, value->word, strlen(value->word), &value->choice);
}

static bool read_block(parser *input, karst_value *value) {
    const karst_blocks *blocks = karst_world_blocks(karst_sim_world(input->call->sim));
    if (!read_word(input, value))
        return false;
    if (karst_blocks_choose(blocks, value->word, &value->block, input->error))
        return true;
    block_name typed;
    if (input->error->code != KARST_ERROR_NOT_FOUND || !block_name_read(&typed, value->word))
        return false;
    suggestion search = {.typed = typed.kind, .typed_length = strlen(typed.kind)};
    for (size_t block = 0; block < karst_blocks_count(blocks); block++) {
        const char *name = karst_blocks_def(blocks, (karst_block)block)->name;
        suggestion_weigh(&search, name, strcspn(name, "["));
    }
    return suggestion_fail(&search, NULL, input->error);
}

static bool (*const READERS[])(parser *input, karst_value *value) = {
    [KARST_ARGUMENT_INTEGER] = read_number, [KARST_ARGUMENT_NUMBER] = read_number,
    [KARST_ARGUMENT_CHOICE] = read_choice,  [KARST_ARGUMENT_FLAGS] = read_flags,
    [KARST_ARGUMENT_WORD] = read_word,      [KARST_ARGUMENT_TIME] = read_time,
    [KARST_ARGUMENT_COLUMN] = read_column,  [KARST_ARGUMENT_POSITION] = read_position,
    [KARST_ARGUMENT_POINT] = read_point,    [KARST_ARGUMENT_BOX] = read_box,
    [KARST_ARGUMENT_BLOCK] = read_block,
};

static const char *fault_in(const karst_argument *argument) {
    karst_argument_type type = argument->type;
    if ((size_t)type >= sizeof READERS / sizeof *READERS)
        return "an argument has no such type";
    if (READERS[type] == read_number &&
        !(argument->min < argument->max && argument->min >= -LARGEST_EXACT &&
          argument->max <= LARGEST_EXACT))
        return "a number needs a min below its max, both within 2^53 of 0";
    size_t choices = 0;
    while (argument->choices && argument->choices[choices])
        choices++;
    if (choices > CHOICE_LIMIT ||
        (choices == 0 && (type == KARST_ARGUMENT_CHOICE || type == KARST_ARGUMENT_FLAGS)))
        return "an argument needs 1 to 32 choices";
    return NULL;
}

const char *arguments_fault(const karst_command *command) {
    for (size_t i = 0; i < argument_count(command); i++) {
        const karst_argument *argument = &command->arguments[i];
        if (i > 0 && argument[-1].optional && !argument->optional)
            return "only its last arguments may be optional";
        if (fault_in(argument))
            return fault_in(argument);
    }
    return NULL;
}

bool arguments_read(const karst_command *command, char *line, karst_call *call,
                    karst_error *error) {
    parser input = {.command = command, .call = call, .error = error};
    input.line = line;
    for (size_t i = 0; i < argument_count(command); i++) {
        input.argument = &command->arguments[i];
        if (input.argument->optional && is_at_end(&input))
            break;
        if (!READERS[input.argument->type](&input, &call->values[i]))
            return false;
        call->values[i].given = true;
    }
    const char *extra = next_word(&input.line);
    char usage[USAGE_SIZE];
    return !extra ||
           karst_fail(error, KARST_ERROR_INVALID, "\"%.40s\" is a word too many; write %s", extra,
                      command_usage(command, usage));
}
