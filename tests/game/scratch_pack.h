/* Packs that tests write to a temporary folder, and load after the base pack. */
#pragma once

#include "pack/pack.h"

#define BASE_PACK KARST_SOURCE_DIR "/packs/base"

/* The base pack, as the state of a cmocka group. */
int base_pack_begin(void **packs);
int base_pack_end(void **packs);

/* A test whose state is the path of an empty pack. */
#define scratch_pack_test(test)                                                                    \
    cmocka_unit_test_setup_teardown(test, scratch_pack_create, scratch_pack_remove)
int scratch_pack_create(void **state);
int scratch_pack_remove(void **state);

/* Valid until the next call. */
const char *scratch_pack_path(const char *folder, const char *file);
void scratch_pack_write(const char *folder, const char *file, const char *text);
/* Writes `init` as init.lua first. */
pack_set *scratch_pack_load(const char *folder, const char *init, karst_error *error);
