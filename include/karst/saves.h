/* Closed worlds as whole files, for a host's list of them.
 *
 * Any thread may call these. Those that change or copy a world fail with KARST_ERROR_BUSY while a
 * writer has it open, and renaming and deleting also while a reader has. None overwrites. Edits
 * that a crash left in the world's log go with it. */
#ifndef KARST_SAVES_H
#define KARST_SAVES_H

#include "karst/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { KARST_SAVE_PICTURE_LIMIT = 1 << 22 /* bytes */ };

typedef struct karst_save_info {
    uint64_t seed;
    uint64_t size;   /* bytes on the disk */
    int64_t changed; /* seconds since 1970 */
    void *picture;   /* the caller's to karst_free(); NULL if there is none, or if it is damaged */
    size_t picture_size;
} karst_save_info;

/* Works on an open world too. `size` and `changed` are given even for a file that is no world. */
bool karst_save_describe(const karst_allocator *allocator, const char *path, karst_save_info *info,
                         karst_error *error);
/* Keeps the bytes in the world's file, in any format that the host likes. */
bool karst_save_set_picture(const karst_allocator *allocator, const char *path, const void *picture,
                            size_t size, karst_error *error);

/* Within one file system. */
bool karst_save_rename(const karst_allocator *allocator, const char *from, const char *to,
                       karst_error *error);
/* The copy appears whole or not at all. */
bool karst_save_copy(const karst_allocator *allocator, const char *from, const char *to,
                     karst_error *error);
/* Takes a damaged file too. Of a symbolic link, it deletes only the link. */
bool karst_save_delete(const karst_allocator *allocator, const char *path, karst_error *error);

#ifdef __cplusplus
}
#endif
#endif
