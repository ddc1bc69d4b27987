/* The player's worlds: those in the data folder, and the last one played wherever it is. */
#pragma once

#include "karst/saves.h"
#include "platform/folders.h"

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
