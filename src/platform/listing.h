/* What is in a folder. */
#pragma once

#include "karst/base.h"

/* Returning false ends the visit, which then fails. */
typedef bool folder_reader(void *context, const char *folder, const char *name, karst_error *error);

/* Visits, in order of name, all that does not begin with a dot. A missing folder is empty. */
bool folder_list(const char *folder, folder_reader *visit, void *context, karst_error *error);
/* Whether both exist and lead to one file. */
bool path_is_same_file(const char *a, const char *b);
