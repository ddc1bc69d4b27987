#include "command/forms.h"

#include "command/commands.h"
#include "command/options.h"

#include <stdio.h>
#include <string.h>

const char *form_usage(const karst_command *form, char usage[USAGE_SIZE], karst_span *spans) {
    (void)snprintf(usage, USAGE_SIZE, "%s", form->name);
    for (size_t i = 0; i < argument_count(form); i++) {
        const karst_argument *argument = &form->arguments[i];
        size_t used = strlen(usage);
        bool optional = argument->optional || argument->type == KARST_ARGUMENT_REGION;
        (void)snprintf(usage + used, USAGE_SIZE - used, optional ? " [%s]" : " %s", argument->name);
        if (spans)
            spans[i] = (karst_span){used + (usage[used] != '\0'), strlen(usage)};
    }
    return usage;
}

bool form_has_region(const karst_command *form) {
    for (size_t i = 0; i < argument_count(form); i++)
        if (form->arguments[i].type == KARST_ARGUMENT_REGION)
            return true;
    return false;
}

bool form_read(reading *read, const words *split, size_t stop, karst_error *error) {
    parser input = {.call = &read->call,
                    .split = split,
                    .next = 1,
                    .spare = read->spare,
                    .spare_size = sizeof read->spare,
                    .error = error};
    read->call.context = read->form->context;
    memset(read->call.values, 0, sizeof read->call.values);
    for (size_t i = 0, count = argument_count(read->form); i < count; i++) {
        const karst_argument *argument = &read->form->arguments[i];
        if (argument->type == KARST_ARGUMENT_REGION && !read->with_region)
            continue;
        input.argument = read->argument = argument;
        read->first_word = input.next;
        if (stop < input.next + argument_width(argument) ||
            (argument->type == KARST_ARGUMENT_TEXT && stop != SIZE_MAX))
            return true;
        if (argument->optional && argument->type != KARST_ARGUMENT_REGION &&
            input.next == split->count)
            break;
        *error = (karst_error){KARST_ERROR_INVALID, "that word does not fit"};
        bool fits = argument_read(&input, &read->call.values[i]);
        read->blamed_word = input.blamed;
        if (!fits)
            return false;
        read->call.values[i].given = true;
    }
    read->argument = NULL;
    read->blamed_word = input.next;
    return input.next >= (stop < split->count ? stop : split->count) ||
           karst_fail(error, KARST_ERROR_INVALID, "\"%.40s\" is a word too many",
                      split->items[input.next].text);
}

static void add_usages(const karst_commands *commands, const char *name, karst_error *error) {
    const char *joint = "; write ";
    for (const karst_command *form = NULL; (form = commands_next_form(commands, name, form));) {
        char usage[USAGE_SIZE];
        karst_fail(error, error->code, "%s%s%s", error->message, joint,
                   form_usage(form, usage, NULL));
        joint = ", or ";
    }
}

/* How near a form came. Among those that stop at one word, the word's looks decide. A line that is
 * misshapen has words missing, extra or out of place, so the usage helps. */
typedef enum nearness {
    NEAR_UNLIKE,
    NEAR_MISSHAPEN,
    NEAR_ALIKE,
    NEAR_SUGGESTED,
    NEAR_COUNT
} nearness;

static bool takes_as_many(const reading *read, const words *split) {
    size_t most = 1;
    for (size_t i = 0; i < argument_count(read->form); i++) {
        const karst_argument *argument = &read->form->arguments[i];
        if (argument->type != KARST_ARGUMENT_REGION || read->with_region)
            most += argument->type == KARST_ARGUMENT_TEXT ? WORD_LIMIT : argument_width(argument);
    }
    return most >= split->count;
}

static nearness describe(const reading *read, const words *split, mistake *found) {
    found->word = read->blamed_word;
    if (found->word >= split->count) {
        found->span = (karst_span){split->end, split->end};
        return NEAR_MISSHAPEN;
    }
    const token *bad = &split->items[found->word];
    found->span = bad->span;
    if (!read->argument)
        return NEAR_MISSHAPEN;
    bool numeric = argument_is_numeric(read->argument);
    if (!numeric &&
        options_suggest(&read->call, read->argument, bad->text, &found->span, &found->error))
        return NEAR_SUGGESTED;
    if (read->argument->type == KARST_ARGUMENT_KEYWORD)
        return NEAR_MISSHAPEN;
    if (read->argument->type == KARST_ARGUMENT_CHOICE)
        numeric = word_looks_numeric(read->argument->choices[0]);
    return numeric == word_looks_numeric(bad->text) && takes_as_many(read, split) ? NEAR_ALIKE
                                                                                  : NEAR_UNLIKE;
}

/* Kept apart from matching, since suggestions are slow and most lines need none. */
static void find_mistake(reading *read, const words *split, mistake *found) {
    const karst_commands *commands = read->call.commands;
    const char *name = commands_next_form(commands, split->items[0].text, NULL)->name;
    size_t best = 0;
    bool needs_usage = false;
    for (read->form = NULL; (read->form = commands_next_form(commands, name, read->form));) {
        for (int way = form_has_region(read->form); way >= 0; way--) {
            mistake own;
            read->with_region = way;
            form_read(read, split, SIZE_MAX, &own.error);
            nearness near = describe(read, split, &own);
            /* A lone number is more likely a wrong word than the start of a box. */
            bool only_begun = own.word >= split->count && own.word == read->first_word + 1;
            /* A number that is only out of range does not show that the form is the wrong one. */
            bool has_shape = near == NEAR_ALIKE && argument_is_numeric(read->argument);
            size_t score =
                (has_shape ? split->count - 1 : own.word - only_begun) * NEAR_COUNT + near;
            if (score == best && near != NEAR_SUGGESTED)
                needs_usage = true;
            if (score <= best)
                continue;
            best = score;
            *found = own;
            needs_usage = near == NEAR_MISSHAPEN;
        }
    }
    if (needs_usage)
        add_usages(commands, name, &found->error);
    karst_fail(&found->error, found->error.code, "%s: %s", name, found->error.message);
}

static bool check_name(reading *read, const words *split, mistake *found) {
    karst_value typed = {.word = split->items[0].text};
    if (COMMAND_NAME_ARGUMENT.custom->parse(&read->call, &typed, &found->error))
        return true;
    found->word = 0;
    found->span = split->items[0].span;
    return !options_suggest(&read->call, &COMMAND_NAME_ARGUMENT, typed.word, &found->span,
                            &found->error) &&
           karst_fail(&found->error, found->error.code, "%s; help lists them",
                      found->error.message);
}

bool forms_match(reading *read, const words *split, mistake *found) {
    const karst_commands *commands = read->call.commands;
    const char *name = split->items[0].text;
    if (split->unclosed) {
        found->word = split->count;
        found->span = split->items[split->count - 1].span;
        return karst_fail(&found->error, KARST_ERROR_INVALID, "a quote is not closed");
    }
    for (read->form = NULL; (read->form = commands_next_form(commands, name, read->form));) {
        for (int way = form_has_region(read->form); way >= 0; way--) {
            read->with_region = way;
            if (form_read(read, split, SIZE_MAX, &found->error))
                return true;
        }
    }
    if (check_name(read, split, found))
        find_mistake(read, split, found);
    return false;
}
