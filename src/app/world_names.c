#include "app/world_names.h"

#include <string.h>

#include "app/worlds.h"
#include "ui/utf8.h"

file_path world_name_of(const file_path *path) {
    const char *slash = strrchr(path->text, '/'), *file = slash ? slash + 1 : path->text;
    file_path name;
    path_format(&name, NULL, "%.*s", (int)(strlen(file) - strlen(WORLD_SUFFIX)), file);
    return name;
}

static bool check_name(const char *name, size_t length, karst_error *error) {
    if (length == 0)
        return karst_fail(error, KARST_ERROR_INVALID, "a world needs a name");
    if (length > WORLD_NAME_LIMIT)
        return karst_fail(error, KARST_ERROR_INVALID, "a name may be at most %d bytes long",
                          WORLD_NAME_LIMIT);
    if (name[0] == '.')
        return karst_fail(error, KARST_ERROR_INVALID, "a name cannot begin with a dot");
    for (size_t at = 0; at < length;) {
        uint32_t character = utf8_next(name, length, &at);
        if (character == '/' || character == '\\' || utf8_is_control(character))
            return karst_fail(error, KARST_ERROR_INVALID,
                              "a name cannot have a slash or a control character in it");
    }
    return true;
}

static bool path_of_name(const char *folder, const char *typed, file_path *path,
                         karst_error *error) {
    typed += strspn(typed, " ");
    size_t length = strlen(typed);
    while (length && typed[length - 1] == ' ')
        length--;
    return check_name(typed, length, error) &&
           path_format(path, error, "%s/%.*s" WORLD_SUFFIX, folder, (int)length, typed);
}

static bool check_free(const file_path *path, karst_error *error) {
    return !path_exists(path->text) ||
           karst_fail(error, KARST_ERROR_EXISTS, "there is already a world of that name");
}

bool world_place_new(const char *typed, file_path *path, karst_error *error) {
    file_path folder;
    return worlds_folder(&folder, error) && path_of_name(folder.text, typed, path, error) &&
           path_make_folders(path, error) && check_free(path, error);
}

file_path world_free_name(const char *stem) {
    enum { MOST_TRIES = 10000 };
    file_path name, path;
    path_format(&name, NULL, "%s", stem);
    for (int number = 2;
         number < MOST_TRIES && world_find(name.text, &path, NULL) && path_exists(path.text);
         number++)
        path_format(&name, NULL, "%s %d", stem, number);
    return name;
}

bool world_rename(const listed_world *world, const char *typed, karst_error *error) {
    file_path folder = world->path, path;
    *strrchr(folder.text, '/') = '\0';
    if (!path_of_name(folder.text, typed, &path, error))
        return false;
    if (strcmp(path.text, world->path.text) == 0)
        return true;
    if (!check_free(&path, error) || !karst_save_rename(NULL, world->path.text, path.text, error))
        return false;
    if (world->played_last) /* without the note, the list is only in another order */
        world_note_played(path.text, NULL);
    return true;
}

file_path world_name_of_copy(const file_path *path, const char *word) {
    enum { ROOM_FOR_WORD = 24 };
    file_path name = world_name_of(path), stem;
    size_t length = strlen(name.text), kept = 0;
    while (kept < length && kept < WORLD_NAME_LIMIT - ROOM_FOR_WORD)
        utf8_next(name.text, length, &kept);
    path_format(&stem, NULL, "%.*s %s", (int)kept, name.text, word);
    return world_free_name(stem.text);
}
