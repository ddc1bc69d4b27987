#include "command/arguments.h"

#include "base/folder.h"
#include "voxel/block_states.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const double LARGEST_EXACT = 9007199254740992.0;

enum { CHOICE_LIMIT = 32 };

size_t argument_count(const karst_command *command) {
    size_t count = 0;
    while (count < KARST_ARGUMENT_LIMIT && command->arguments[count].name)
        count++;
    return count;
}

static const char *take_word(parser *input) {
    input->blamed = input->next;
    if (input->next < input->split->count)
        return input->split->items[input->next++].text;
    karst_fail(input->error, KARST_ERROR_INVALID, "too few words for %s", input->argument->name);
    return NULL;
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
    karst_error *error = input->error;
    for (*choice = 0; choices && choices[*choice]; ++*choice)
        if (strlen(choices[*choice]) == length && strncasecmp(word, choices[*choice], length) == 0)
            return true;
    karst_fail(error, KARST_ERROR_INVALID, "\"%.*s\" does not fit %s",
               length < 40 ? (int)length : 40, word, input->argument->name);
    for (int i = 0; i < *choice && !strchr(input->argument->name, '|'); i++)
        karst_fail(error, error->code, "%s%s%s%s", error->message, i ? ", " : " (", choices[i],
                   i + 1 == *choice ? ")" : "");
    return false;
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

static bool read_keyword(parser *input, karst_value *value) {
    return read_word(input, value) && (strcasecmp(value->word, input->argument->name) == 0 ||
                                       karst_fail(input->error, KARST_ERROR_INVALID,
                                                  "\"%.40s\" does not fit here", value->word));
}

static void keep_spare(parser *input, karst_value *value) {
    size_t size = strlen(input->spare) + 1;
    value->word = input->spare;
    input->spare += size;
    input->spare_size -= size;
}

/* One word loses its quotes, and several stay as they were typed. */
static bool read_text(parser *input, karst_value *value) {
    if (!read_word(input, value) || input->next == input->split->count)
        return value->word != NULL;
    size_t start = input->split->items[input->blamed].span.start;
    size_t length = input->split->end - start;
    if (length >= input->spare_size)
        return karst_fail(input->error, KARST_ERROR_INVALID, "the text is too long");
    (void)snprintf(input->spare, input->spare_size, "%.*s", (int)length,
                   input->split->line + start);
    keep_spare(input, value);
    input->next = input->split->count;
    return true;
}

static bool read_file(parser *input, karst_value *value) {
    if (!read_word(input, value))
        return false;
    if (!*value->word)
        return karst_fail(input->error, KARST_ERROR_INVALID, "the path is empty");
    if (!path_from_home(value->word, input->spare, input->spare_size, input->error))
        return false;
    keep_spare(input, value);
    return true;
}

static bool read_block(parser *input, karst_value *value) {
    const karst_blocks *blocks = karst_world_blocks(karst_sim_world(input->call->sim));
    return read_word(input, value) &&
           (karst_blocks_choose(blocks, value->word, &value->block, input->error) ||
            block_choose_stranger(blocks, value->word, &value->block));
}

/* Names may differ only in letter case, so the very name wins. */
static bool read_player(parser *input, karst_value *value) {
    const karst_sim *sim = input->call->sim;
    if (!read_word(input, value))
        return false;
    karst_player *player;
    for (size_t i = 0; (player = karst_sim_player_at(sim, i)); i++)
        if ((value->player ? strcmp : strcasecmp)(karst_player_name(player), value->word) == 0)
            value->player = player;
    return value->player || karst_fail(input->error, KARST_ERROR_NOT_FOUND,
                                       "there is no player \"%.40s\"", value->word);
}

static bool read_custom(parser *input, karst_value *value) {
    const karst_custom_type *type = input->argument->custom;
    return read_word(input, value) &&
           (!type->parse || type->parse(input->call, value, input->error));
}

static const struct {
    bool (*read)(parser *input, karst_value *value);
    size_t numbers; /* the words that it takes, if they are numbers */
} TYPES[] = {
    [KARST_ARGUMENT_INTEGER] = {read_number, 1},  [KARST_ARGUMENT_NUMBER] = {read_number, 1},
    [KARST_ARGUMENT_CHOICE] = {read_choice, 0},   [KARST_ARGUMENT_FLAGS] = {read_flags, 0},
    [KARST_ARGUMENT_KEYWORD] = {read_keyword, 0}, [KARST_ARGUMENT_WORD] = {read_word, 0},
    [KARST_ARGUMENT_TEXT] = {read_text, 0},       [KARST_ARGUMENT_TIME] = {read_time, 0},
    [KARST_ARGUMENT_COLUMN] = {read_column, 2},   [KARST_ARGUMENT_POSITION] = {read_position, 3},
    [KARST_ARGUMENT_POINT] = {read_point, 3},     [KARST_ARGUMENT_BOX] = {read_box, 6},
    [KARST_ARGUMENT_REGION] = {read_box, 6},      [KARST_ARGUMENT_BLOCK] = {read_block, 0},
    [KARST_ARGUMENT_PLAYER] = {read_player, 0},   [KARST_ARGUMENT_FILE] = {read_file, 0},
    [KARST_ARGUMENT_CUSTOM] = {read_custom, 0},
};

bool argument_is_numeric(const karst_argument *argument) {
    return TYPES[argument->type].numbers > 0;
}

size_t argument_width(const karst_argument *argument) {
    return argument_is_numeric(argument) ? TYPES[argument->type].numbers : 1;
}

bool argument_read(parser *input, karst_value *value) {
    return TYPES[input->argument->type].read(input, value);
}

static const char *fault_in(const karst_argument *argument) {
    karst_argument_type type = argument->type;
    if ((size_t)type >= LENGTH(TYPES) || (type == KARST_ARGUMENT_CUSTOM && !argument->custom))
        return "an argument has no such type";
    if (TYPES[type].read == read_number &&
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
    bool after_optional = false, after_region = false;
    for (size_t i = 0; i < argument_count(command); i++) {
        const karst_argument *argument = &command->arguments[i];
        bool is_region = argument->type == KARST_ARGUMENT_REGION;
        if (after_optional && !argument->optional)
            return "only its last arguments may be optional";
        if (after_region && is_region)
            return "it may have only one region";
        if (i > 0 && argument[-1].type == KARST_ARGUMENT_TEXT)
            return "text must be its last argument";
        if (fault_in(argument))
            return fault_in(argument);
        after_optional = argument->optional && !is_region;
        after_region |= is_region;
    }
    return NULL;
}
