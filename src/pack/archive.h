/* The block textures of a resource pack, be it a folder or a zip. */
#pragma once

#include "karst/base.h"

typedef struct archive archive;

typedef struct archive_file {
    uint8_t *bytes; /* from malloc(); NULL if there is no such file */
    size_t size;
} archive_file;

/* Borrows the path. */
archive *archive_open(const char *path, karst_error *error);
/* Takes NULL too. */
void archive_close(archive *source);
/* True also for one that turns out to be unreadable. */
bool archive_has(archive *source, const char *name);
/* Reads a file of assets/minecraft/textures/block. It is no failure if there is none. */
bool archive_read(archive *source, const char *name, size_t limit, archive_file *file,
                  karst_error *error);
