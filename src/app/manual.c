/* The manual page, in the language of man(7), from the tables that --help shows. */
#include <stdio.h>

#include "app/subcommands.h"

/* Plain hyphens and quotes would be typeset, and so could not be pasted into a shell. */
static void print_text(const char *text) {
    for (; *text; text++)
        if (*text == '-')
            fputs("\\-", stdout);
        else if (*text == '\\' || *text == '`' || *text == '\'')
            printf("\\[char%d]", *text);
        else
            putchar(*text);
}

static void print_entry(const char *term, const char *meaning) {
    fputs(".TP\n\\fB", stdout);
    print_text(term);
    fputs("\\fR\n\\&", stdout);
    print_text(meaning);
    putchar('\n');
}

static void print_subcommand(const subcommand *command) {
    print_entry(subcommand_usage(command).text, command->help);
    const char *before = ".br\nOptions: ";
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (subcommand_options(command) & ~COMMON_OPTIONS & 1U << id) {
            printf("%s\\-\\-", before);
            print_text(OPTION_DEFS[id].name);
            before = ",\n";
        }
    if (subcommand_options(command) != COMMON_OPTIONS)
        puts(".");
}

static void print_options(uint32_t set) {
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (set & 1U << id)
            print_entry(option_usage(id).text, OPTION_DEFS[id].help);
}

bool print_manual(const options *given, karst_error *error) {
    (void)given, (void)error;
    puts(".TH KARST 6 \"\" \"Karst " KARST_VERSION "\" Games\n.nh\n.ad l\n"
         ".SH NAME\nkarst \\- walk, dig and build in an endless world of voxels\n"
         ".SH SYNOPSIS\n.B karst\n.RI [ SUBCOMMAND \"] [\" WORLD \"] [\" OPTIONS ]\n"
         ".SH DESCRIPTION\nKarst is a voxel sandbox. Every edit is saved as it is made.\n"
         "WORLD is a path ending in .karst, or the name of a world in the data folder.");
    for (const subcommand *each = SUBCOMMANDS; each->name; each++)
        print_subcommand(each);
    puts(".SH OPTIONS");
    print_options(~COMMON_OPTIONS);
    puts(".SS For every subcommand");
    print_options(COMMON_OPTIONS);
    puts(".SH SETTINGS\nThese are for \\-\\-set and the settings file.");
    for (setting_id id = 0; id < SETTING_COUNT; id++)
        print_entry(SETTING_DEFS[id].name, SETTING_DEFS[id].help);
    puts(".SH FILES");
    print_entry("$XDG_DATA_HOME/karst", "The data folder: worlds, packs and screenshots. "
                                        "By default it is in $HOME/.local/share.");
    print_entry("$XDG_CONFIG_HOME/karst", "Settings. By default it is in $HOME/.config.");
    puts(".SH EXIT STATUS\n0 is success, 1 a failure and 2 wrong usage.\n"
         ".SH SEE ALSO\nThe full manual is installed in\n.IR share/doc/karst .");
    return true;
}
