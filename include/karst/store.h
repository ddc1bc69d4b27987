/* A world file: the packs that it needs, and finding and mending damage. Any thread may call these.
 */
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
bool karst_pack_list_read(const karst_allocator *allocator, karst_pack_list *list, const char *path,
                          karst_error *error);

typedef struct karst_damage {
    char what[200];
    char dimension[KARST_NAME_LIMIT + 1]; /* empty if it is about the whole file */
    bool lost;                            /* or else a repair makes it good */
    bool placed;                          /* it lies within the box */
    karst_box box;
} karst_damage;

typedef struct karst_audit {
    uint64_t sound_chunks; /* edited ones, in all dimensions */
    karst_damage *damage;  /* the caller's to karst_free(), even after a failure */
    size_t damage_count;
} karst_audit;

/* Checks all that the file holds, and changes none of it. The world may be open. Damage is no
 * failure: this fails only on what is no world of this version's, or cannot be opened at all. */
bool karst_save_verify(const karst_allocator *allocator, const char *path, karst_audit *audit,
                       karst_error *error);
/* Makes a new world of all that can still be read, even from a file that is cut short or has lost
 * its header. Lost chunks go back to the land as it was generated. It only reads `from`, which no
 * writer may have open, and refuses to overwrite. Follow it with karst_world_mend_far_view(). */
bool karst_save_repair(const karst_allocator *allocator, const char *from, const char *to,
                       karst_audit *audit, karst_error *error);

#ifdef __cplusplus
}
#endif
#endif
