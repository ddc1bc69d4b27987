/* The pages of a world file as they stood at its last commit, read without SQLite's judgement. */
#pragma once

#include "base/map.h"
#include "base/memory.h"
#include "store/database.h"

#include <stdio.h>

typedef struct page_source {
    const database *db;
    uint32_t count;        /* pages are numbered from 1 */
    FILE *log;             /* may be NULL */
    LIST(uint32_t) frames; /* the page that each frame of the log holds */
    map newest;            /* from a page to its last entry in that list */
} page_source;

/* Close it even if this fails. */
bool pages_open(page_source *pages, const database *db, const char *path, karst_error *error);
void pages_close(page_source *pages);
/* False if there is no such page, or the disk cannot give it. */
bool pages_read(const page_source *pages, uint32_t number, uint8_t page[FILE_PAGE_SIZE]);
