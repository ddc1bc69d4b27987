/* Paths as users type them, and what a folder holds. */
#pragma once

#include "karst/base.h"

/* Copies a path, with the user's home folder in place of a leading "~". */
bool path_from_home(const char *typed, char *path, size_t size, karst_error *error);

typedef void folder_visitor(void *context, const char *name, bool is_folder);

/* In no order, and without "." and "..". A folder that cannot be read holds nothing. */
void folder_visit(const char *path, folder_visitor *visit, void *context);
