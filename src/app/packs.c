#include "app/packs.h"

#include <stdlib.h>
#include <string.h>

#include "app/output.h"
#include "platform/folders.h"

static const char BASE[] = "base";

typedef struct search {
    const options *given;
    file_path given_names[PACK_OPTION_LIMIT];
    file_path folders[KARST_PACK_LIMIT]; /* of those that are to be loaded */
} search;

/* The user's own comes before the game's. */
static bool find_installed(const char *name, file_path *folder) {
    file_path parent;
    return (folder_of_user(&parent, NULL) &&
            path_format(folder, NULL, "%s/packs/%s", parent.text, name) &&
            path_exists(folder->text)) ||
           (folder_of_game(&parent, NULL) &&
            path_format(folder, NULL, "%s/packs/%s", parent.text, name) &&
            path_exists(folder->text));
}

/* --pack gives a folder, or else the name of an installed pack. */
static bool find(const search *from, const char *name, file_path *folder) {
    for (size_t i = 0; i < from->given->pack_count; i++) {
        const char *typed = from->given->packs[i];
        if (strcmp(from->given_names[i].text, name) != 0)
            continue;
        return (!strchr(typed, '/') && !path_is_folder(typed) && find_installed(name, folder)) ||
               path_format(folder, NULL, "%s", typed);
    }
    return find_installed(name, folder);
}

static bool name_given_packs(search *from, karst_error *error) {
    const options *given = from->given;
    for (size_t i = 0; i < given->pack_count; i++) {
        if (!path_last_name(given->packs[i], &from->given_names[i], error))
            return false;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (strcmp(from->given_names[earlier].text, from->given_names[i].text) == 0)
                return karst_fail(
                    error, KARST_ERROR_INVALID,
                    "two packs are called \"%s\"; leave one out, or rename its folder",
                    from->given_names[i].text);
    }
    return true;
}

static bool list_wanted(const search *from, const karst_pack_list *listed, karst_pack_list *wanted,
                        karst_error *error) {
    bool ok = karst_pack_list_add(wanted, BASE, error);
    for (size_t i = 0; ok && i < listed->count; i++)
        ok = karst_pack_list_add(wanted, listed->names[i], error);
    for (size_t i = 0; ok && i < from->given->pack_count; i++)
        ok = karst_pack_list_add(wanted, from->given_names[i].text, error);
    return ok;
}

static void report_missing(const char *name) {
    file_path data = {"$XDG_DATA_HOME/karst"};
    folder_of_user(&data, NULL);
    output_message("the world's pack \"%s\" is missing, so its blocks are kept but drawn as "
                   "placeholders; put it in %s/packs, or give its folder with --pack",
                   name, data.text);
}

static pack_set *load_wanted(search *from, const karst_pack_list *wanted, pack_roll *roll,
                             karst_error *error) {
    const char *folders[KARST_PACK_LIMIT];
    for (size_t i = 0; i < wanted->count; i++) {
        const char *name = wanted->names[i];
        file_path *folder = &from->folders[roll->loaded.count];
        if (find(from, name, folder)) {
            folders[roll->loaded.count] = folder->text;
            karst_pack_list_add(&roll->loaded, name, NULL);
        } else if (strcmp(name, BASE) == 0) {
            karst_fail(
                error, KARST_ERROR_NOT_FOUND,
                "the folder packs/base is neither beside the program nor in its share/karst; "
                "install Karst again");
            return NULL;
        } else {
            report_missing(name);
            karst_pack_list_add(&roll->missing, name, NULL);
        }
    }
    return pack_load(folders, roll->loaded.count, error);
}

pack_set *packs_load(const options *given, pack_roll *roll, karst_error *error) {
    search *from = malloc(sizeof *from);
    if (!from) {
        karst_fail(error, KARST_ERROR_MEMORY, "out of memory while loading packs");
        return NULL;
    }
    from->given = given;
    karst_pack_list wanted = {0};
    bool ok = name_given_packs(from, error) && list_wanted(from, &roll->listed, &wanted, error);
    pack_set *packs = ok ? load_wanted(from, &wanted, roll, error) : NULL;
    free(from);
    return packs;
}

bool packs_wear(pack_set *packs, const settings *chosen, karst_error *error) {
    file_path path;
    return path_expand(chosen->textures.text, &path, error) &&
           pack_wear(packs, path.text[0] ? path.text : NULL, error);
}

bool packs_wear_given(pack_set *packs, const options *given, karst_error *error) {
    const settings chosen = options_settings(given);
    return !chosen.textures.text[0] || packs_wear(packs, &chosen, error);
}

typedef struct survey {
    const options *given;
    karst_pack_list *others;
} survey;

static bool note_pack(void *context, const char *folder, const char *name, karst_error *error) {
    const survey *asked = context;
    file_path path;
    bool other = strcmp(name, BASE) != 0 && path_format(&path, error, "%s/%s", folder, name) &&
                 path_is_folder(path.text);
    for (size_t i = 0; other && i < asked->given->pack_count; i++)
        other =
            path_last_name(asked->given->packs[i], &path, error) && strcmp(path.text, name) != 0;
    if (other)
        karst_pack_list_add(asked->others, name, error);
    return true;
}

void packs_list_others(const options *given, karst_pack_list *others) {
    survey asked = {given, others};
    file_path parent, folder;
    others->count = 0;
    if (path_of_user("packs", &folder, NULL))
        folder_list(folder.text, note_pack, &asked, NULL);
    if (folder_of_game(&parent, NULL) && path_format(&folder, NULL, "%s/packs", parent.text))
        folder_list(folder.text, note_pack, &asked, NULL);
}

karst_pack_list packs_list_terrains(const pack_set *packs) {
    karst_pack_list found = {0};
    size_t count;
    const char *const *names = pack_terrain_names(packs, &count);
    for (size_t i = 0; i < count; i++)
        if (pack_terrain(packs, names[i], &(karst_error){0}))
            karst_pack_list_add(&found, names[i], NULL);
    return found;
}
