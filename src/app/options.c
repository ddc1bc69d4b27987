/* Reads the command line. */
#include "app/options.h"

#include <getopt.h>
#include <stdio.h>

static bool read_value(options *given, const option_def *def, const char *text,
                       karst_error *error) {
    return def->read ? def->read(given, text, error)
                     : layer_set(&given->overrides, setting_named(def->name), text, error);
}

/* What getopt_long() returns for an option: its letter, or a number past all letters. */
static int code_of(option_id id) {
    return OPTION_DEFS[id].letter ? OPTION_DEFS[id].letter : 256 + (int)id;
}

static option_id option_with_code(int code) {
    option_id id = 0;
    while (id < OPTION_COUNT && code_of(id) != code)
        id++;
    return id;
}

static bool refuse_option(const char *word, karst_error *error) {
    option_id id = option_with_code(optopt);
    if (id == OPTION_COUNT && optopt)
        return karst_fail(error, KARST_ERROR_INVALID, "there is no option -%c; see `karst --help`",
                          optopt);
    if (id == OPTION_COUNT)
        return karst_fail(error, KARST_ERROR_INVALID, "there is no option %s; see `karst --help`",
                          word);
    if (OPTION_DEFS[id].value)
        return karst_fail(error, KARST_ERROR_INVALID, "%s needs a value: %s %s", word, word,
                          OPTION_DEFS[id].value);
    return karst_fail(error, KARST_ERROR_INVALID, "--%s takes no value", OPTION_DEFS[id].name);
}

bool options_parse(options *given, int argc, char **argv, karst_error *error) {
    struct option longs[OPTION_COUNT + 1] = {0};
    char letters[2 * OPTION_COUNT + 1] = "", *next_letter = letters;
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        longs[id] = (struct option){OPTION_DEFS[id].name,
                                    OPTION_DEFS[id].value ? required_argument : no_argument, NULL,
                                    code_of(id)};
        if (OPTION_DEFS[id].letter)
            next_letter += sprintf(next_letter, "%c%s", OPTION_DEFS[id].letter,
                                   OPTION_DEFS[id].value ? ":" : "");
    }

    *given = (options){0};
    opterr = 0;
    for (int code; (code = getopt_long(argc, argv, letters, longs, NULL)) != -1;) {
        option_id id = option_with_code(code);
        if (id == OPTION_COUNT)
            return refuse_option(argv[optind - 1], error);
        if (OPTION_DEFS[id].value && !read_value(given, &OPTION_DEFS[id], optarg, error))
            return karst_fail(error, KARST_ERROR_INVALID, "--%s takes %s, not \"%s\"",
                              OPTION_DEFS[id].name, error->message, optarg);
        given->present |= 1U << id;
    }
    given->operands = argv + optind;
    return true;
}

settings options_settings(const options *given) {
    settings chosen = settings_usual();
    layer_apply(&given->overrides, &chosen);
    return chosen;
}

const char *options_first_name(uint32_t set) {
    return OPTION_DEFS[__builtin_ctz(set)].name;
}

usage option_usage(option_id id) {
    const option_def *def = &OPTION_DEFS[id];
    usage line;
    int length = def->letter ? sprintf(line.text, "-%c, ", def->letter) : 0;
    length += sprintf(line.text + length, "--%s", def->name);
    if (def->value)
        sprintf(line.text + length, " %s", def->value);
    return line;
}

void options_print_help(uint32_t set) {
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (set & 1U << id)
            printf(OPTION_DEFS[id].letter ? "  %-26s%s\n" : "      %-22s%s\n",
                   option_usage(id).text, OPTION_DEFS[id].help);
}
