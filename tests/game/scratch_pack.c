#include "scratch_pack.h"

#include "support/test.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

int scratch_pack_create(void **state) {
    *state = strdup("/tmp/karst-pack-XXXXXX");
    return *state && mkdtemp(*state) ? mkdir(scratch_pack_path(*state, "textures"), 0700) : -1;
}

int scratch_pack_remove(void **state) {
    glob_t files = {0};
    glob(scratch_pack_path(*state, "textures/*"), 0, NULL, &files);
    glob(scratch_pack_path(*state, "*"), GLOB_APPEND, NULL, &files);
    for (size_t i = 0; i < files.gl_pathc; i++)
        (void)remove(files.gl_pathv[i]);
    globfree(&files);
    int result = remove(*state);
    free(*state);
    return result;
}

const char *scratch_pack_path(const char *folder, const char *file) {
    static char path[256];
    (void)snprintf(path, sizeof path, "%s/%s", folder, file);
    return path;
}

void scratch_pack_write(const char *folder, const char *file, const char *text) {
    FILE *stream = fopen(scratch_pack_path(folder, file), "wb");
    assert_non_null(stream);
    assert_true(fputs(text, stream) >= 0);
    assert_int_equal(fclose(stream), 0);
}

pack_set *scratch_pack_load(const char *folder, const char *init, karst_error *error) {
    scratch_pack_write(folder, "init.lua", init);
    return pack_load((const char *[]){BASE_PACK, folder}, 2, error);
}

int base_pack_begin(void **packs) {
    assert_ok(*packs = pack_load((const char *[]){BASE_PACK}, 1, &error));
    return 0;
}

int base_pack_end(void **packs) {
    pack_destroy(*packs);
    return 0;
}
