#include "pack/archive.h"

#include "common/failure.h"
#include "platform/paths.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <zip.h>

static const char BLOCKS[] = "assets/minecraft/textures/block/";

struct archive {
    zip_t *zip;            /* NULL for a folder */
    char folder[PATH_MAX]; /* of the textures, on disk or in the zip, with its last slash */
};

static bool fail_layout(karst_error *error) {
    return karst_fail(error, KARST_ERROR_NOT_FOUND, "it has no folder %s", BLOCKS);
}

static bool open_folder(archive *source, const char *path, karst_error *error) {
    snprintf(source->folder, sizeof source->folder, "%s/%s", path, BLOCKS);
    return path_is_folder(source->folder) || fail_layout(error);
}

/* At the top, or else in one enclosing folder, as when a folder was zipped whole. */
static bool find_zipped_folder(archive *source) {
    zip_int64_t count = zip_get_num_entries(source->zip, 0);
    for (int depth = 0; depth <= 1; depth++) {
        for (zip_int64_t i = 0; i < count; i++) {
            const char *name = zip_get_name(source->zip, (zip_uint64_t)i, 0);
            const char *slash = name && depth ? strchr(name, '/') : NULL;
            const char *rest = slash ? slash + 1 : name;
            if (!rest || strncmp(rest, BLOCKS, strlen(BLOCKS)) != 0)
                continue;
            snprintf(source->folder, sizeof source->folder, "%.*s%s", (int)(rest - name), name,
                     BLOCKS);
            return true;
        }
    }
    return false;
}

static bool open_zip(archive *source, const char *path, karst_error *error) {
    int code = 0;
    source->zip = zip_open(path, ZIP_RDONLY, &code);
    if (source->zip)
        return find_zipped_folder(source) || fail_layout(error);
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
    if (!source)
        fail_memory(error);
    else if (open_either(source, path, error))
        return source;
    archive_close(source);
    return NULL;
}

void archive_close(archive *source) {
    if (source && source->zip)
        zip_discard(source->zip);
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
        return errno == ENOENT || karst_fail(error, KARST_ERROR_IO, "%s", strerror(errno));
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

static bool read_zipped(zip_t *zip, const char *path, size_t limit, archive_file *file,
                        karst_error *error) {
    zip_stat_t facts;
    if (zip_stat(zip, path, 0, &facts) != 0)
        return true;
    if (!make_room(file, facts.size, limit, error))
        return false;
    zip_file_t *stream = zip_fopen_index(zip, facts.index, 0);
    if (!stream)
        return karst_fail(error, KARST_ERROR_CORRUPT, "%s", zip_strerror(zip));
    /* The checksum is tested only by reading past the end. */
    bool whole = zip_fread(stream, file->bytes, file->size) == (zip_int64_t)file->size &&
                 zip_fread(stream, &file->bytes[file->size], 1) == 0;
    zip_fclose(stream);
    return whole || karst_fail(error, KARST_ERROR_CORRUPT, "the zip is damaged");
}

typedef char full_path[PATH_MAX + NAME_MAX + 1];

static const char *locate(const archive *source, const char *name, full_path path) {
    snprintf(path, sizeof(full_path), "%s%s", source->folder, name);
    return path;
}

bool archive_has(archive *source, const char *name) {
    const char *path = locate(source, name, (full_path){0});
    return source->zip ? zip_name_locate(source->zip, path, 0) >= 0
                       : path_examine(path, &(path_facts){0}) || errno != ENOENT;
}

bool archive_read(archive *source, const char *name, size_t limit, archive_file *file,
                  karst_error *error) {
    const char *path = locate(source, name, (full_path){0});
    *file = (archive_file){0};
    if (source->zip ? read_zipped(source->zip, path, limit, file, error)
                    : read_loose(path, limit, file, error))
        return true;
    free(file->bytes);
    *file = (archive_file){0};
    return false;
}
