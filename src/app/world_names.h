/* The names that players give to worlds. */
#pragma once

#include "app/world_list.h"

enum { WORLD_NAME_LIMIT = 200 /* bytes, of a name that is typed */ };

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
