#include "pack/archive.h"

#include "common/failure.h"
#include "platform/folders.h"
#include "platform/paths.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <zip.h>

static const char BLOCKS[] = "assets/minecraft/textures/block/";

typedef struct entry {
    char *name; /* in the folder of textures */
    zip_uint64_t place_in_zip;
} entry;

struct archive {
    zip_t *zip;       /* NULL for a folder */
    file_path folder; /* of the textures, if they are on disk */
    entry *entries;   /* sorted, with no regard to letter case, as Windows and macOS have none */
    size_t count;
};

static int by_name(const void *a, const void *b) {
    return strcasecmp(((const entry *)a)->name, ((const entry *)b)->name);
}

static bool add_entry(archive *source, const char *name, zip_uint64_t place, karst_error *error) {
    if ((source->count & (source->count - 1)) == 0) {
        entry *grown = reallocarray(source->entries, 2 * source->count + 1, sizeof *grown);
        if (!grown)
            return fail_memory(error);
        source->entries = grown;
    }
    source->entries[source->count] = (entry){strdup(name), place};
    return source->entries[source->count++].name || fail_memory(error);
}

static bool fail_layout(karst_error *error) {
    return karst_fail(error, KARST_ERROR_NOT_FOUND, "it has no folder %s", BLOCKS);
}

static bool add_loose(void *source, const char *folder, const char *name, karst_error *error) {
    (void)folder;
    return add_entry(source, name, 0, error);
}

static bool open_folder(archive *source, const char *path, karst_error *error) {
    return path_format(&source->folder, error, "%s/%s", path, BLOCKS) &&
           (path_is_folder(source->folder.text) || fail_layout(error)) &&
           folder_list(source->folder.text, add_loose, source, error);
}

/* What follows BLOCKS in a path, or NULL. PowerShell's zips have backslashes. */
static const char *name_in_blocks(const char *path) {
    for (const char *wanted = BLOCKS; *wanted; wanted++, path++)
        if (*wanted != (*path == '\\' ? '/' : tolower((unsigned char)*path)))
            return NULL;
    return path;
}

/* From the top, or else from the first folder that has any, as when a folder was zipped whole. */
static bool list_zip(archive *source, bool enclosed, karst_error *error) {
    zip_uint64_t count = (zip_uint64_t)zip_get_num_entries(source->zip, 0);
    const char *first = NULL;
    for (zip_uint64_t i = 0; i < count; i++) {
        const char *path = zip_get_name(source->zip, i, 0);
        size_t head = path && enclosed ? strcspn(path, "/\\") + 1 : 0;
        const char *name = path && head <= strlen(path) ? name_in_blocks(path + head) : NULL;
        if (!name || (first && strncmp(path, first, head) != 0))
            continue;
        first = path;
        if (!add_entry(source, name, i, error))
            return false;
    }
    return first || (enclosed ? fail_layout(error) : list_zip(source, true, error));
}

static bool open_zip(archive *source, const char *path, karst_error *error) {
    int code = 0;
    source->zip = zip_open(path, ZIP_RDONLY, &code);
    if (source->zip)
        return list_zip(source, false, error);
    zip_error_t cause;
    zip_error_init_with_code(&cause, code);
    karst_fail(error, KARST_ERROR_CORRUPT, "it is neither a folder nor a readable zip (%s)",
               zip_error_strerror(&cause));
    zip_error_fini(&cause);
    return false;
}

static bool open_either(archive *source, const char *path, karst_error *error) {
    path_facts facts;
    if (!path_examine(path, &facts))
        return karst_fail(error, KARST_ERROR_NOT_FOUND, "%s", strerror(errno));
    if (facts.is_folder)
        return open_folder(source, path, error);
    if (facts.is_plain_file)
        return open_zip(source, path, error);
    return karst_fail(error, KARST_ERROR_INVALID, "it is neither a folder nor a zip");
}

archive *archive_open(const char *path, karst_error *error) {
    archive *source = calloc(1, sizeof *source);
    if (!(source ? open_either(source, path, error) : fail_memory(error))) {
        archive_close(source);
        return NULL;
    }
    if (source->count > 0)
        qsort(source->entries, source->count, sizeof *source->entries, by_name);
    return source;
}

void archive_close(archive *source) {
    if (!source)
        return;
    if (source->zip)
        zip_discard(source->zip);
    for (size_t i = 0; i < source->count; i++)
        free(source->entries[i].name);
    free(source->entries);
    free(source);
}

static bool make_room(archive_file *file, uint64_t size, size_t limit, karst_error *error) {
    if (size > limit)
        return karst_fail(error, KARST_ERROR_INVALID, "it is over %zu MB", limit >> 20);
    file->size = (size_t)size;
    file->bytes = malloc(file->size + 1);
    return file->bytes || fail_memory(error);
}

static bool read_loose(const char *path, size_t limit, archive_file *file, karst_error *error) {
    path_facts facts;
    if (!path_examine(path, &facts))
        return karst_fail(error, KARST_ERROR_IO, "%s", strerror(errno));
    if (!facts.is_plain_file)
        return karst_fail(error, KARST_ERROR_INVALID, "it is not a plain file");
    if (!make_room(file, facts.size, limit, error))
        return false;
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return karst_fail(error, KARST_ERROR_IO, "%s", strerror(errno));
    file->size = fread(file->bytes, 1, file->size, stream);
    fclose(stream);
    return true;
}

static bool read_zipped(zip_t *zip, zip_uint64_t place, size_t limit, archive_file *file,
                        karst_error *error) {
    zip_stat_t facts;
    if (zip_stat_index(zip, place, 0, &facts) != 0)
        return karst_fail(error, KARST_ERROR_CORRUPT, "%s", zip_strerror(zip));
    if (!make_room(file, facts.size, limit, error))
        return false;
    zip_file_t *stream = zip_fopen_index(zip, place, 0);
    if (!stream)
        return karst_fail(error, KARST_ERROR_CORRUPT, "%s", zip_strerror(zip));
    /* The checksum is tested only by reading past the end. */
    bool whole = zip_fread(stream, file->bytes, file->size) == (zip_int64_t)file->size &&
                 zip_fread(stream, &file->bytes[file->size], 1) == 0;
    zip_fclose(stream);
    return whole || karst_fail(error, KARST_ERROR_CORRUPT, "the zip is damaged");
}

static const entry *find(const archive *source, const char *name) {
    return source->count > 0 ? bsearch(&(entry){.name = (char *)name}, source->entries,
                                       source->count, sizeof *source->entries, by_name)
                             : NULL;
}

bool archive_has(archive *source, const char *name) {
    return find(source, name) != NULL;
}

bool archive_read(archive *source, const char *name, size_t limit, archive_file *file,
                  karst_error *error) {
    const entry *found = find(source, name);
    file_path path;
    *file = (archive_file){0};
    if (!found ||
        (source->zip ? read_zipped(source->zip, found->place_in_zip, limit, file, error)
                     : path_format(&path, error, "%s%s", source->folder.text, found->name) &&
                           read_loose(path.text, limit, file, error)))
        return true;
    free(file->bytes);
    *file = (archive_file){0};
    return false;
}
