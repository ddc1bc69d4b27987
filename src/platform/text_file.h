/* Small files of text, read and written whole. */
#pragma once

#include "platform/folders.h"

enum { TEXT_FILE_LIMIT = 1 << 20 };

/* The caller frees the text. A file that is missing reads as empty. */
char *text_file_read(const char *path, karst_error *error);
/* After a crash the file has either its old text or the new. It keeps its permissions, and any
 * link that leads to it. */
bool text_file_replace(const file_path *path, const char *text, karst_error *error);
