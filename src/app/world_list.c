#include "app/world_list.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/worlds.h"
#include "platform/listing.h"
#include "ui/utf8.h"

static bool is_world_file(const char *name) {
    return strlen(name) > strlen(WORLD_SUFFIX) && path_has_suffix(name, WORLD_SUFFIX);
}

file_path world_name_of(const file_path *path) {
    const char *slash = strrchr(path->text, '/'), *file = slash ? slash + 1 : path->text;
    file_path name;
    path_format(&name, NULL, "%.*s", (int)(strlen(file) - strlen(WORLD_SUFFIX)), file);
    return name;
}

static bool add_world(world_list *list, const file_path *path, karst_error *error) {
    listed_world *grown = realloc(list->worlds, (list->count + 1) * sizeof *grown);
    if (!grown)
        return karst_fail(error, KARST_ERROR_MEMORY, "out of memory for the list of worlds");
    list->worlds = grown;
    listed_world *world = &grown[list->count++];
    *world = (listed_world){.path = *path};
    snprintf(world->name, sizeof world->name, "%.*s", (int)sizeof world->name - 1,
             world_name_of(path).text);
    karst_save_describe(NULL, path->text, &world->info, &world->fault);
    return true;
}

static bool add_if_world(void *list, const char *folder, const char *name, karst_error *error) {
    file_path path;
    return !is_world_file(name) ||
           (path_format(&path, error, "%s/%s", folder, name) && add_world(list, &path, error));
}

static bool mark_last_played(world_list *list, karst_error *error) {
    file_path last;
    if (!world_last_played(&last))
        return true;
    size_t at = 0;
    while (at < list->count && !path_is_same_file(list->worlds[at].path.text, last.text))
        at++;
    bool elsewhere = at == list->count;
    if (elsewhere && !add_world(list, &last, error))
        return false;
    list->worlds[at].elsewhere = elsewhere;
    list->worlds[at].played_last = true;
    return true;
}

static int by_lateness(const void *first, const void *second) {
    const listed_world *a = first, *b = second;
    if (!a->fault.code != !b->fault.code)
        return a->fault.code ? 1 : -1;
    if (a->played_last != b->played_last)
        return a->played_last ? -1 : 1;
    if (a->info.changed != b->info.changed)
        return a->info.changed > b->info.changed ? -1 : 1;
    return strcmp(a->name, b->name);
}

bool world_list_read(world_list *list, karst_error *error) {
    world_list_clear(list);
    file_path folder;
    bool whole = worlds_folder(&folder, error) &&
                 folder_list(folder.text, add_if_world, list, error) &&
                 mark_last_played(list, error);
    if (list->count)
        qsort(list->worlds, list->count, sizeof *list->worlds, by_lateness);
    return whole;
}

void world_list_clear(world_list *list) {
    for (size_t i = 0; i < list->count; i++)
        karst_free(list->worlds[i].info.picture);
    free(list->worlds);
    *list = (world_list){0};
}

static bool note_world(void *found, const char *folder, const char *name, karst_error *error) {
    (void)folder;
    (void)error;
    *(bool *)found |= is_world_file(name);
    return true;
}

bool world_list_has_any(void) {
    file_path path;
    bool found = world_last_played(&path);
    if (worlds_folder(&path, NULL))
        folder_list(path.text, note_world, &found, NULL);
    return found;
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
