#include "app/console_history.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/failure.h"
#include "karst/command.h"
#include "platform/folders.h"

static const char FILE_NAME[] = "console-history";

static void forget(console_history *past, size_t index) {
    free(past->lines[index]);
    past->count--;
    memmove(&past->lines[index], &past->lines[index + 1],
            (past->count - index) * sizeof *past->lines);
}

static bool remember(console_history *past, const char *line) {
    char *copy = strdup(line);
    if (!copy)
        return false;
    for (size_t i = past->count; i-- > 0;)
        if (strcmp(past->lines[i], copy) == 0)
            forget(past, i);
    if (past->count == HISTORY_LIMIT)
        forget(past, 0);
    past->lines[past->count++] = copy;
    return true;
}

void console_history_load(console_history *past) {
    file_path path;
    FILE *file = path_of_user(FILE_NAME, &path, NULL) ? fopen(path.text, "r") : NULL;
    if (!file)
        return;
    for (char line[KARST_LINE_LIMIT + sizeof "\r\n"]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\r\n")] = '\0';
        if (*line && !remember(past, line))
            break;
    }
    fclose(file);
}

bool console_history_add(console_history *past, const char *line, karst_error *error) {
    file_path path;
    if (!remember(past, line))
        return fail_memory(error);
    if (!path_of_user(FILE_NAME, &path, error) || !path_make_folders(&path, error))
        return false;
    FILE *file = fopen(path.text, "w");
    bool written = file != NULL;
    for (size_t i = 0; written && i < past->count; i++)
        written = fprintf(file, "%s\n", past->lines[i]) > 0;
    if (file && fclose(file) != 0)
        written = false;
    return written || fail_system("write", path.text, error);
}

void console_history_clear(console_history *past) {
    while (past->count > 0)
        forget(past, past->count - 1);
}
