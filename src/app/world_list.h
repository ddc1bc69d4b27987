/* The player's worlds: those in the data folder, and the last one played wherever it is. */
#pragma once

#include "karst/saves.h"
#include "platform/folders.h"

enum { WORLD_NAME_LIMIT = 200 /* bytes, of a name that is typed */ };

typedef struct listed_world {
    file_path path;
    char name[256];
    karst_save_info info;
    karst_error fault; /* KARST_OK if it can be played */
    bool played_last;
    bool elsewhere; /* than in the data folder */
} listed_world;

/* All zero is empty. */
typedef struct world_list {
    listed_world *worlds; /* the last played first */
    size_t count;
} world_list;

/* Replaces what the list had. After a failure it has those that could be found. */
bool world_list_read(world_list *list, karst_error *error);
void world_list_clear(world_list *list);
/* Whether there is anything to list, which is quicker to tell. */
bool world_list_has_any(void);

/* Where a new world of that name goes, with its folder made. Spaces round the name do not count.
 * Refuses a name that is taken, or that could lead anywhere else. */
bool world_place_new(const char *typed, file_path *path, karst_error *error);
/* The stem, or if that is taken, the stem with the first number that is not. */
file_path world_free_name(const char *stem);
/* Of a path that ends in WORLD_SUFFIX. */
file_path world_name_of(const file_path *path);
/* A free name for a copy of it, with a short word such as "copy" added. */
file_path world_name_of_copy(const file_path *path, const char *word);

/* It stays in its folder. */
bool world_rename(const listed_world *world, const char *typed, karst_error *error);
