/* What the program can do: each has a row in SUBCOMMANDS, and lives in the file of its name.
 *
 * One that fails fills the error, or leaves its message empty if it has told the user already. */
#pragma once

#include "app/options.h"

enum { OPERAND_LIMIT = 2 };

typedef struct subcommand {
    const char *group; /* the word before the name, if there is one */
    const char *name;
    const char *operands[OPERAND_LIMIT]; /* those in brackets may be left out */
    uint32_t options, required;
    bool (*run)(const options *given, karst_error *error);
    const char *help;
} subcommand;

/* These come all together or not at all. */
#define SHAPING_OPTIONS (OPTION(HEIGHTMAP) | OPTION(SCALE) | OPTION(HEIGHTS))
#define COMMON_OPTIONS (OPTION(HELP) | OPTION(VERSION) | OPTION(THREADS) | OPTION(SIMD))

/* Up to one with no name. The first runs when no other is named. */
extern const subcommand SUBCOMMANDS[];

usage subcommand_usage(const subcommand *command);
/* All that it takes. */
uint32_t subcommand_options(const subcommand *command);

bool subcommand_play(const options *given, karst_error *error);
bool subcommand_new(const options *given, karst_error *error);
bool subcommand_info(const options *given, karst_error *error);
bool subcommand_verify(const options *given, karst_error *error);
bool subcommand_repair(const options *given, karst_error *error); /* in verify.c too */
bool subcommand_run(const options *given, karst_error *error);
bool subcommand_shot(const options *given, karst_error *error);
bool subcommand_map(const options *given, karst_error *error);
bool print_manual(const options *given, karst_error *error);
bool print_completion(const options *given, karst_error *error);
