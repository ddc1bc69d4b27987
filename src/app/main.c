/* Finds the subcommand that the command line asks for, checks its usage and runs it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/bench.h"
#include "app/output.h"
#include "app/subcommands.h"
#include "app/worlds.h"
#include "platform/process.h"

enum { EXIT_USAGE = 2, OPERAND_LIMIT = 2 };

typedef struct subcommand {
    const char *group; /* the word before the name, if there is one */
    const char *name;
    const char *operands[OPERAND_LIMIT]; /* those in brackets may be left out */
    uint32_t options, required;
    bool (*run)(const options *given, karst_error *error);
    const char *help;
} subcommand;

#define COMMON (OPTION(HELP) | OPTION(VERSION) | OPTION(THREADS) | OPTION(SIMD))
#define CREATING (OPTION(SEED) | OPTION(TERRAIN) | OPTION(TERRAIN_OPTION))
#define SHAPING (OPTION(HEIGHTMAP) | OPTION(SCALE) | OPTION(HEIGHTS))
#define DRAWING                                                                                    \
    (OPTION(SIZE) | OPTION(DISTANCE) | OPTION(DETAIL) | OPTION(QUALITY) | OPTION(TEXTURES) |       \
     OPTION(GPU) | OPTION(SET))
#define POSING (OPTION(AT) | OPTION(LOOK) | OPTION(TIME))

/* The first runs when no other is named. */
static const subcommand subcommands[] = {
    {.name = "play",
     .operands = {"[WORLD]"},
     .options = CREATING | OPTION(PACK) | DRAWING,
     .run = subcommand_play,
     .help = "Play WORLD, creating it if it is missing, or else the last one played."},
    {.name = "new",
     .operands = {"WORLD"},
     .options = CREATING | SHAPING | OPTION(PACK) | OPTION(JSON),
     .run = subcommand_new,
     .help = "Create a world, with a random seed unless one is given."},
    {.name = "info",
     .operands = {"WORLD"},
     .options = OPTION(PACK) | OPTION(JSON),
     .run = subcommand_info,
     .help = "Describe a world."},
    {.name = "run",
     .operands = {"WORLD", "[SCRIPT]"},
     .options = OPTION(PACK) | OPTION(KEEP_GOING) | OPTION(JSON),
     .run = subcommand_run,
     .help = "Run console commands from SCRIPT or standard input; `help` lists them."},
    {.name = "shot",
     .operands = {"WORLD"},
     .options = OPTION(PACK) | OPTION(DIMENSION) | POSING | DRAWING | OPTION(JSON),
     .required = OPTION(OUTPUT),
     .run = subcommand_shot,
     .help = "Save a picture of a world to -o FILE.png, with no display."},
    {.name = "map",
     .operands = {"WORLD"},
     .options = OPTION(PACK) | OPTION(DIMENSION) | OPTION(AT) | OPTION(RADIUS) | OPTION(SIZE) |
                OPTION(JSON),
     .required = OPTION(OUTPUT),
     .run = subcommand_map,
     .help = "Save a shaded map of a world to -o FILE.png, with north up."},
    {.name = "verify",
     .operands = {"WORLD"},
     .options = OPTION(JSON),
     .run = subcommand_verify,
     .help = "Check all that a world holds, and list any damage."},
    {.name = "repair",
     .operands = {"WORLD"},
     .options = OPTION(PACK) | OPTION(JSON),
     .required = OPTION(OUTPUT),
     .run = subcommand_repair,
     .help = "Copy all that can still be read to -o NEW.karst, and list what is lost."},
    {.group = "bench",
     .name = "noise",
     .options = OPTION(JSON),
     .run = bench_noise,
     .help = "Time Perlin noise."},
    {.group = "bench",
     .name = "mesh",
     .operands = {"VOLUME.npy"},
     .options = OPTION(JSON),
     .run = bench_mesh,
     .help = "Time meshing an array of uint8 cells in (y, z, x) order."},
    {.group = "bench",
     .name = "smooth",
     .operands = {"SECTORS.npy"},
     .options = OPTION(JSON),
     .run = bench_smooth,
     .help = "Time meshing float32 densities of shape (n, 33, 33, 33)."},
    {.group = "bench",
     .name = "generate",
     .options = OPTION(SEED) | OPTION(JSON),
     .run = bench_generate,
     .help = "Time generating and lighting 640 x 240 x 640 blocks."},
    {.group = "bench",
     .name = "edit",
     .options = OPTION(SEED) | OPTION(JSON),
     .run = bench_edit,
     .help = "Time large fills and single blocks."},
    {.group = "bench",
     .name = "view",
     .options = CREATING | DRAWING | OPTION(JSON),
     .run = bench_view,
     .help = "Time filling and drawing the view of a new world."},
    {.group = "bench",
     .name = "fly",
     .options = CREATING | DRAWING | OPTION(JSON),
     .run = bench_fly,
     .help = "Time streaming in 20 seconds of flight at 100 blocks a second."},
};

static const subcommand *const subcommands_end =
    subcommands + sizeof subcommands / sizeof *subcommands;

typedef struct usage {
    char text[80];
} usage;

static usage usage_of(const subcommand *command) {
    const char *words[] = {command->group, command == subcommands ? NULL : command->name,
                           command->operands[0], command->operands[1]};
    usage line;
    int length = sprintf(line.text, "karst");
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (words[i])
            length += sprintf(line.text + length, " %s", words[i]);
    return line;
}

static uint32_t options_of(const subcommand *command) {
    return COMMON | command->options | command->required;
}

static bool same_word(const char *a, const char *b) {
    return a && b && strcmp(a, b) == 0;
}

/* With no subcommand, the help is for the whole program. */
static void print_help(const subcommand *command) {
    if (command) {
        printf("Usage: %s [OPTIONS]\n\n%s\n", usage_of(command).text, command->help);
    } else {
        puts("Karst is a voxel sandbox: walk, dig and build in an endless world.\n\nUsage:");
        for (const subcommand *each = subcommands; each < subcommands_end; each++)
            printf("  %-28s%s\n", usage_of(each).text, each->help);
        puts("\nWORLD is a path ending in .karst, or a name in $XDG_DATA_HOME/karst/worlds.\n"
             "--help after a subcommand lists the options that it takes.");
    }
    puts("\nOptions:");
    options_print_help(command ? options_of(command) : UINT32_MAX);
}

/* Takes the subcommand's name off the operands. NULL if they begin with none. */
static const subcommand *take_subcommand(options *given) {
    char **words = given->operands;
    for (const subcommand *each = subcommands; each < subcommands_end; each++) {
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
    for (const subcommand *each = subcommands; each < subcommands_end; each++)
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
                              usage_of(command).text);
        if (strstr(operand, "WORLD") && !world_check_name(*words, error))
            return false;
        words++;
    }
    return !*words ||
           karst_fail(error, KARST_ERROR_INVALID, "\"%s\" is one word too many; usage: %s", *words,
                      usage_of(command).text);
}

static bool check_options(const subcommand *command, uint32_t present, karst_error *error) {
    uint32_t required = command->required | (present & SHAPING ? SHAPING : 0);
    uint32_t foreign = present & ~options_of(command), missing = required & ~present;
    if (foreign)
        return karst_fail(error, KARST_ERROR_INVALID,
                          "`%s` does not take --%s; add --help to see what it takes",
                          usage_of(command).text, options_first_name(foreign));
    if (missing)
        return karst_fail(error, KARST_ERROR_INVALID, "`%s` needs --%s; add --help to see how",
                          usage_of(command).text, options_first_name(missing));
    return true;
}

static bool check_at(const subcommand *command, const options *given, karst_error *error) {
    bool needs_y = command->run != subcommand_map;
    return !(given->present & OPTION(AT)) || given->at_has_y == needs_y ||
           karst_fail(error, KARST_ERROR_INVALID, "`karst %s` takes --at as %s", command->name,
                      needs_y ? "three numbers, X,Y,Z" : "two numbers, X,Z");
}

static bool check_output(const subcommand *command, const options *given, karst_error *error) {
    if (given->output && command->run == subcommand_repair)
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
    const subcommand *named = take_subcommand(&given), *command = named ? named : subcommands;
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
