#include "app/world_list.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/world_names.h"
#include "app/worlds.h"
#include "platform/errand.h"
#include "platform/folders.h"

static bool is_world_file(const char *name) {
    return strlen(name) > strlen(WORLD_SUFFIX) && path_has_suffix(name, WORLD_SUFFIX);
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

static void describe_share(void *context, size_t share, size_t count) {
    const world_list *list = context;
    for (size_t i = share; i < list->count; i += count) {
        listed_world *world = &list->worlds[i];
        karst_save_describe(NULL, world->path.text, &world->info, &world->fault);
    }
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
    errand_share_out(describe_share, list);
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
