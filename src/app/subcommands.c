#include "app/subcommands.h"

#include <stdio.h>

#include "app/bench.h"

#define CREATING (OPTION(SEED) | OPTION(TERRAIN) | OPTION(TERRAIN_OPTION))
#define DRAWING                                                                                    \
    (OPTION(SIZE) | OPTION(DISTANCE) | OPTION(DETAIL) | OPTION(QUALITY) | OPTION(TEXTURES) |       \
     OPTION(GPU) | OPTION(SET))
#define POSING (OPTION(AT) | OPTION(LOOK) | OPTION(TIME))

const subcommand SUBCOMMANDS[] = {
    {.name = "play",
     .operands = {"[WORLD]"},
     .options = CREATING | OPTION(PACK) | DRAWING,
     .run = subcommand_play,
     .help = "Play WORLD, creating it if it is missing, or else choose a world."},
    {.name = "new",
     .operands = {"WORLD"},
     .options = CREATING | SHAPING_OPTIONS | OPTION(PACK) | OPTION(JSON),
     .run = subcommand_new,
     .help = "Create a world, with a random seed unless one is given."},
    {.name = "info",
     .operands = {"WORLD"},
     .options = OPTION(PACK) | OPTION(JSON),
     .run = subcommand_info,
     .help = "Describe a world."},
    {.name = "run",
     .operands = {"WORLD", "[SCRIPT]"},
     .options = OPTION(PACK) | OPTION(TEXTURES) | OPTION(KEEP_GOING) | OPTION(JSON),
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
     .options = OPTION(PACK) | OPTION(DIMENSION) | OPTION(AT) | OPTION(RADIUS) | OPTION(TEXTURES) |
                OPTION(SIZE) | OPTION(JSON),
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
     .operands = {"[WORLD]"},
     .options = CREATING | POSING | DRAWING | OPTION(JSON),
     .run = bench_view,
     .help = "Time filling and drawing the view of WORLD, or of a new one."},
    {.group = "bench",
     .name = "fly",
     .options = CREATING | DRAWING | OPTION(JSON),
     .run = bench_fly,
     .help = "Time streaming in 20 seconds of flight at 100 blocks a second."},
    {.group = "bench",
     .name = "play",
     .operands = {"[WORLD]"},
     .options = DRAWING | OPTION(OUTPUT) | OPTION(JSON),
     .run = bench_play,
     .help = "Time play in a copy of WORLD, by steps from standard input."},
    {.group = "print",
     .name = "manual",
     .run = print_manual,
     .help = "Print the manual page, for man."},
    {.group = "print",
     .name = "completion",
     .run = print_completion,
     .help = "Print the script that completes these words in bash."},
    {0},
};

usage subcommand_usage(const subcommand *command) {
    const char *words[] = {command->group, command == SUBCOMMANDS ? NULL : command->name,
                           command->operands[0], command->operands[1]};
    usage line;
    int length = sprintf(line.text, "karst");
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (words[i])
            length += sprintf(line.text + length, " %s", words[i]);
    return line;
}

uint32_t subcommand_options(const subcommand *command) {
    return COMMON_OPTIONS | command->options | command->required;
}
