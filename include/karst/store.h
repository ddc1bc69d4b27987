/* What a world file lists: its dimensions, and the packs that it needs. */
#ifndef KARST_STORE_H
#define KARST_STORE_H

#include "karst/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    KARST_DIMENSION_LIMIT = 64,
    KARST_PACK_LIMIT = 64,
    KARST_NAME_LIMIT = 64, /* bytes, of a dimension or a pack */
};

/* The host's sets of blocks and terrains, by name. All zero is empty. */
typedef struct karst_pack_list {
    size_t count;
    char names[KARST_PACK_LIMIT][KARST_NAME_LIMIT + 1];
} karst_pack_list;

/* Adds a name that is not yet there. Refuses any that could be more than one folder's name. */
bool karst_pack_list_add(karst_pack_list *list, const char *name, karst_error *error);
/* Those that a world has been played with, for the host to load before it opens the world. */
bool karst_pack_list_read(karst_pack_list *list, const char *path, karst_error *error);

#ifdef __cplusplus
}
#endif
#endif
