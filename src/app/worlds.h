/* Finds, creates and opens worlds as the command line says. */
#pragma once

#include "app/packs.h"
#include "platform/folders.h"

#define WORLD_SUFFIX ".karst"

/* Within the user's data folder. It need not exist yet. */
bool worlds_folder(file_path *folder, karst_error *error);
/* A world is named by a path ending in .karst, or by a name in the user's data folder. */
bool world_check_name(const char *name, karst_error *error);
bool world_find(const char *name, file_path *path, karst_error *error);
/* The new world that -o names. The data folder is made if it goes there. */
bool world_find_output(const options *given, file_path *path, karst_error *error);

/* The whole path of the world that was played last. False if there is none, or it has gone. */
bool world_last_played(file_path *name);
bool world_note_played(const char *path, karst_error *error);

/* False if --terrain names none that the packs have, or it does not take an --option. */
bool world_check_terrain(const options *given, karst_error *error);
/* Follows --seed, which is otherwise random, --terrain, --option and --heightmap. Refuses to
 * overwrite. */
karst_world *world_create(const char *name, pack_set *packs, const pack_roll *roll,
                          const options *given, karst_error *error);
/* Fails, with advice, if there is no such world. */
bool world_read_packs(const file_path *path, pack_roll *roll, karst_error *error);
karst_world *world_open(const file_path *path, bool read_only, pack_set *packs,
                        const pack_roll *roll, const options *given, karst_error *error);
