/* Each entry is a file, named for the hash of its key, that ends in a hash of both key and bytes.
 */
#include "platform/cache.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

#include "platform/folders.h"

enum { FILE_LIMIT = 16 << 20 };

static bool find(const char *key, file_path *path, uint64_t *hash) {
    file_path folder;
    *hash = XXH3_64bits(key, strlen(key));
    return folder_of_cache(&folder, NULL) &&
           path_format(path, NULL, "%s/%016" PRIx64, folder.text, *hash);
}

void *cache_load(const char *key, size_t *size) {
    file_path path;
    struct stat status;
    uint64_t hash, sum;
    if (!find(key, &path, &hash) || stat(path.text, &status) != 0 ||
        status.st_size <= (off_t)sizeof sum || status.st_size > FILE_LIMIT)
        return NULL;
    *size = (size_t)status.st_size - sizeof sum;
    void *bytes = malloc(*size);
    FILE *file = fopen(path.text, "rb");
    bool whole = bytes && file && fread(bytes, *size, 1, file) &&
                 fread(&sum, sizeof sum, 1, file) &&
                 sum == XXH3_64bits_withSeed(bytes, *size, hash);
    if (file)
        fclose(file);
    if (whole)
        return bytes;
    free(bytes);
    return NULL;
}

void cache_store(const char *key, const void *bytes, size_t size) {
    file_path path;
    uint64_t hash;
    FILE *file =
        find(key, &path, &hash) && path_make_folders(&path, NULL) ? fopen(path.text, "wb") : NULL;
    if (!file)
        return;
    uint64_t sum = XXH3_64bits_withSeed(bytes, size, hash);
    fwrite(bytes, size, 1, file);
    fwrite(&sum, sizeof sum, 1, file);
    fclose(file);
}
