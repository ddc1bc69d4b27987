/* Shared by the files that keep the sim in a world's records. */
#pragma once

#include "world/access.h"
#include "world/edit.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "records hold numbers as they lie");

static inline bool fail_damaged(const store_record *record, karst_error *error) {
    karst_fail(error, KARST_ERROR_CORRUPT,
               "the world's record \"%.80s\" is damaged, or from a newer version of Karst",
               record->name);
    return false;
}
