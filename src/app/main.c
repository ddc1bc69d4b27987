/* Finds the subcommand that the command line asks for, checks its usage and runs it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/output.h"
#include "app/subcommands.h"
#include "app/worlds.h"
#include "platform/process.h"

enum { EXIT_USAGE = 2 };

static bool same_word(const char *a, const char *b) {
    return a && b && strcmp(a, b) == 0;
}

/* With no subcommand, the help is for the whole program. */
static void print_help(const subcommand *command) {
    if (command) {
        printf("Usage: %s [OPTIONS]\n\n%s\n", subcommand_usage(command).text, command->help);
    } else {
        puts("Karst is a voxel sandbox: walk, dig and build in an endless world.\n\nUsage:");
        for (const subcommand *each = SUBCOMMANDS; each->name; each++)
            printf("  %-32s%s\n", subcommand_usage(each).text, each->help);
        puts("\nWORLD is a path ending in .karst, or a name in $XDG_DATA_HOME/karst/worlds.\n"
             "--help after a subcommand lists the options that it takes.");
    }
    puts("\nOptions:");
    options_print_help(command ? subcommand_options(command) : UINT32_MAX);
}

/* Takes the subcommand's name off the operands. NULL if they begin with none. */
static const subcommand *take_subcommand(options *given) {
    char **words = given->operands;
    for (const subcommand *each = SUBCOMMANDS; each->name; each++) {
        int name_at = each->group ? 1 : 0;
        if ((!each->group || same_word(words[0], each->group)) &&
            same_word(words[name_at], each->name)) {
            given->operands += name_at + 1;
            return each;
        }
    }
    return NULL;
}

/* Words that name no subcommand can only be a world to play. */
static bool check_unnamed(char **words, karst_error *error) {
    bool grouped = false;
    karst_fail(error, KARST_ERROR_INVALID, "`karst %s` needs one of", words[0] ? words[0] : "");
    for (const subcommand *each = SUBCOMMANDS; each->name; each++)
        if (same_word(words[0], each->group)) {
            karst_fail(error, KARST_ERROR_INVALID, "%s%s %s", error->message, grouped ? "," : ":",
                       each->name);
            grouped = true;
        }
    if (!grouped && words[0] && words[1])
        return karst_fail(error, KARST_ERROR_INVALID,
                          "there is no subcommand \"%s\"; see `karst --help`", words[0]);
    return !grouped;
}

static bool check_operands(const subcommand *command, char **words, karst_error *error) {
    for (int i = 0; i < OPERAND_LIMIT && command->operands[i]; i++) {
        const char *operand = command->operands[i];
        if (!*words)
            return operand[0] == '[' ||
                   karst_fail(error, KARST_ERROR_INVALID, "%s is missing; usage: %s", operand,
                              subcommand_usage(command).text);
        if (strstr(operand, "WORLD") && !world_check_name(*words, error))
            return false;
        words++;
    }
    return !*words ||
           karst_fail(error, KARST_ERROR_INVALID, "\"%s\" is one word too many; usage: %s", *words,
                      subcommand_usage(command).text);
}

static bool check_options(const subcommand *command, uint32_t present, karst_error *error) {
    uint32_t required = command->required | (present & SHAPING_OPTIONS ? SHAPING_OPTIONS : 0);
    uint32_t foreign = present & ~subcommand_options(command), missing = required & ~present;
    if (foreign)
        return karst_fail(error, KARST_ERROR_INVALID,
                          "`%s` does not take --%s; add --help to see what it takes",
                          subcommand_usage(command).text, options_first_name(foreign));
    if (missing)
        return karst_fail(error, KARST_ERROR_INVALID, "`%s` needs --%s; add --help to see how",
                          subcommand_usage(command).text, options_first_name(missing));
    return true;
}

static bool check_at(const subcommand *command, const options *given, karst_error *error) {
    bool needs_y = command->run != subcommand_map;
    return !(given->present & OPTION(AT)) || given->at_has_y == needs_y ||
           karst_fail(error, KARST_ERROR_INVALID, "`karst %s` takes --at as %s", command->name,
                      needs_y ? "three numbers, X,Y,Z" : "two numbers, X,Z");
}

static bool check_output(const subcommand *command, const options *given, karst_error *error) {
    bool makes_picture = command->run == subcommand_shot || command->run == subcommand_map;
    if (given->output && !makes_picture)
        return world_check_name(given->output, error);
    return !given->output || path_has_suffix(given->output, ".png") ||
           karst_fail(error, KARST_ERROR_INVALID,
                      "--output takes a file name that ends in .png, not \"%s\"", given->output);
}

static int dispatch(int argc, char **argv, karst_error *error) {
    options given;
    if (!options_parse(&given, argc, argv, error))
        return EXIT_USAGE;
    if (same_word(given.operands[0], "help")) {
        given.operands++;
        given.present |= OPTION(HELP);
    }
    const subcommand *named = take_subcommand(&given), *command = named ? named : SUBCOMMANDS;
    if (given.present & OPTION(HELP))
        print_help(named);
    else if (given.present & OPTION(VERSION))
        puts("karst " KARST_VERSION);
    else if (!(named || check_unnamed(given.operands, error)) ||
             !check_operands(command, given.operands, error) ||
             !check_options(command, given.present, error) || !check_at(command, &given, error) ||
             !check_output(command, &given, error) || !world_check_terrain(&given, error))
        return EXIT_USAGE;
    else if (!command->run(&given, error))
        return EXIT_FAILURE;
    return output_flush(error) ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    karst_error error = {0};
    process_hush_drivers();
    int status = dispatch(argc, argv, &error);
    if (status != EXIT_SUCCESS && error.message[0])
        output_message("%s", error.message);
    return status;
}
