#include "app/worlds.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/failure.h"
#include "platform/process.h"

bool world_check_name(const char *name, karst_error *error) {
    if (path_has_suffix(name, WORLD_SUFFIX) || (*name && !strchr(name, '/')))
        return true;
    return karst_fail(error, KARST_ERROR_INVALID,
                      "\"%s\" is not a world: give a plain name, or a path ending in " WORLD_SUFFIX,
                      name);
}

bool worlds_folder(file_path *folder, karst_error *error) {
    return path_of_user("worlds", folder, error);
}

bool world_find(const char *name, file_path *path, karst_error *error) {
    if (path_has_suffix(name, WORLD_SUFFIX))
        return path_format(path, error, "%s", name);
    file_path folder;
    return worlds_folder(&folder, error) &&
           path_format(path, error, "%s/%s" WORLD_SUFFIX, folder.text, name);
}

bool world_find_output(const options *given, file_path *path, karst_error *error) {
    return world_find(given->output, path, error) &&
           (path_has_suffix(given->output, WORLD_SUFFIX) || path_make_folders(path, error));
}

/* The file that holds the last world's whole path, and nothing else. */
static const char LAST_PLAYED[] = "last-played";

bool world_last_played(file_path *name) {
    file_path note;
    if (!path_of_user(LAST_PLAYED, &note, NULL))
        return false;
    *name = (file_path){0};
    FILE *file = fopen(note.text, "r");
    if (file) {
        name->text[fread(name->text, 1, sizeof name->text - 1, file)] = '\0';
        fclose(file);
    }
    return name->text[0] == '/' && path_has_suffix(name->text, WORLD_SUFFIX) &&
           path_exists(name->text);
}

bool world_note_played(const char *path, karst_error *error) {
    file_path note;
    if (!path_of_user(LAST_PLAYED, &note, error) || !path_make_folders(&note, error))
        return false;
    file_path whole;
    FILE *file = path_resolve(path, &whole) ? fopen(note.text, "w") : NULL;
    bool written = file && fputs(whole.text, file) != EOF;
    if (file && fclose(file) != 0)
        written = false;
    return written || fail_system("write", note.text, error);
}

static const char *terrain_of(const options *given) {
    if (given->heightmap && given->terrain && strcasecmp(given->terrain, "smooth") == 0)
        return "smooth_heightmap";
    return given->terrain ? given->terrain : given->heightmap ? "heightmap" : "default";
}

static const karst_recipe *choose_recipe(pack_set *packs, const options *given,
                                         karst_error *error) {
    if (!given->heightmap)
        return pack_terrain_with(packs, terrain_of(given), given->terrain_options,
                                 given->terrain_option_count, error);
    pack_heightmap source = {given->heightmap,         (float)given->scale,
                             (float)given->heights[0], (float)given->heights[1],
                             given->terrain_options,   given->terrain_option_count};
    return pack_heightmap_terrain(packs, terrain_of(given), &source, error);
}

/* Packs and pictures that do not load are a failure, not wrong usage, so that is left for later. */
bool world_check_terrain(const options *given, karst_error *error) {
    if (!given->terrain && given->terrain_option_count == 0)
        return true;
    pack_set *packs = packs_load(given, &(pack_roll){0}, error);
    bool known =
        !packs ||
        (given->heightmap ? pack_terrain_takes(packs, terrain_of(given), given->terrain_options,
                                               given->terrain_option_count, error)
                          : choose_recipe(packs, given, error) != NULL);
    pack_destroy(packs);
    if (known)
        *error = (karst_error){0};
    return known;
}

static const karst_recipe *find_terrain(void *packs, const char *name, karst_error *error) {
    return pack_terrain(packs, name, error);
}

static karst_world_def def_of(const file_path *path, pack_set *packs, const pack_roll *roll,
                              const options *given) {
    karst_world_def def = {.path = path->text,
                           .threads = given->threads,
                           .simd = given->simd,
                           .packs = &roll->loaded,
                           .find_terrain = find_terrain,
                           .context = packs};
    def.blocks = pack_blocks(packs, &def.block_count);
    return def;
}

static bool choose_seed(const options *given, uint64_t *seed, karst_error *error) {
    uint32_t random = 0; /* short enough to pass on to a friend */
    if (!given->seed && !process_random(&random, error))
        return false;
    *seed = given->seed ? karst_seed_from_text(given->seed) : random;
    return true;
}

karst_world *world_create(const char *name, pack_set *packs, const pack_roll *roll,
                          const options *given, karst_error *error) {
    file_path path;
    if (!world_find(name, &path, error))
        return NULL;
    karst_world_def def = def_of(&path, packs, roll, given);
    def.recipe = choose_recipe(packs, given, error);
    bool in_data_folder = !path_has_suffix(name, WORLD_SUFFIX);
    if (!def.recipe || !choose_seed(given, &def.seed, error) ||
        (in_data_folder && !path_make_folders(&path, error)))
        return NULL;
    return karst_world_create(&def, error);
}

bool world_read_packs(const file_path *path, pack_roll *roll, karst_error *error) {
    if (!path_exists(path->text))
        return karst_fail(error, KARST_ERROR_NOT_FOUND,
                          "there is no world at %s; create it with `karst new`", path->text);
    return karst_pack_list_read(NULL, &roll->listed, path->text, error);
}

karst_world *world_open(const file_path *path, bool read_only, pack_set *packs,
                        const pack_roll *roll, const options *given, karst_error *error) {
    karst_world_def def = def_of(path, packs, roll, given);
    def.read_only = read_only;
    return karst_world_open(&def, error);
}
