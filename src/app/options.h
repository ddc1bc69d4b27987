/* The options of the command line. What the user left out is zero. */
#pragma once

#include "app/settings.h"

typedef enum option_id {
    OPTION_OUTPUT,
    OPTION_SEED,
    OPTION_TERRAIN,
    OPTION_TERRAIN_OPTION,
    OPTION_HEIGHTMAP,
    OPTION_SCALE,
    OPTION_HEIGHTS,
    OPTION_PACK,
    OPTION_DIMENSION,
    OPTION_AT,
    OPTION_RADIUS,
    OPTION_LOOK,
    OPTION_TIME,
    OPTION_SIZE,
    OPTION_DISTANCE,
    OPTION_DETAIL,
    OPTION_QUALITY,
    OPTION_TEXTURES,
    OPTION_GPU,
    OPTION_SET,
    OPTION_KEEP_GOING,
    OPTION_JSON,
    OPTION_THREADS,
    OPTION_SIMD,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT
} option_id;

/* A set of options is a mask of these: OPTION(SEED) | OPTION(JSON). */
#define OPTION(name) (1U << OPTION_##name)

enum { PACK_OPTION_LIMIT = 16, TERRAIN_OPTION_LIMIT = 32 };

typedef struct options {
    char **operands; /* ends in NULL; a subcommand gets those that follow its name */
    uint32_t present;
    const char *output;
    const char *seed;
    const char *terrain;
    const char *terrain_options[TERRAIN_OPTION_LIMIT]; /* each KEY=VALUE */
    size_t terrain_option_count;
    const char *packs[PACK_OPTION_LIMIT];
    size_t pack_count;
    const char *dimension;
    const char *heightmap;
    double scale, heights[2];
    karst_vec3 at;
    bool at_has_y;
    int radius;
    double yaw, pitch;
    uint32_t time; /* ticks since midnight */
    int width, height;
    settings_layer overrides; /* from --set, and from the options that are named as settings */
    int threads;
    karst_simd simd; /* one that this CPU has */
} options;

typedef struct option_def {
    const char *name;
    const char *value; /* as help shows it; NULL for a switch */
    bool (*read)(options *given, const char *text, karst_error *error); /* or it is a setting */
    const char *help;
    char letter;
} option_def;

extern const option_def OPTION_DEFS[OPTION_COUNT];

/* How an option or a subcommand is written. */
typedef struct usage {
    char text[80];
} usage;

/* Reorders argv, and borrows from it. */
bool options_parse(options *given, int argc, char **argv, karst_error *error);
/* The usual settings, changed by the command line alone. */
settings options_settings(const options *given);
/* The long name of the first option of a set. */
const char *options_first_name(uint32_t set);
usage option_usage(option_id id);
void options_print_help(uint32_t set);
