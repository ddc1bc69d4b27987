/* What the program can do: each is declared in main.c, and lives in the file of its name.
 *
 * One that fails fills the error, or leaves its message empty if it has told the user already. */
#pragma once

#include "app/options.h"

bool subcommand_play(const options *given, karst_error *error);
bool subcommand_new(const options *given, karst_error *error);
bool subcommand_info(const options *given, karst_error *error);
bool subcommand_verify(const options *given, karst_error *error);
bool subcommand_repair(const options *given, karst_error *error); /* in verify.c too */
bool subcommand_run(const options *given, karst_error *error);
bool subcommand_shot(const options *given, karst_error *error);
bool subcommand_map(const options *given, karst_error *error);
