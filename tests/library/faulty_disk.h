/* A SQLite VFS that stands between one world and the disk, to fill the disk or cut the power. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct disk_faults {
    atomic_int writes; /* so far */
    atomic_int room;   /* the write of this number, and all after it, find no space; 0 for never */
    void (*after_change)(void *context); /* each write, truncation, sync and removal */
    void *context;
} disk_faults;

/* The world must exist, and be closed. Other files are written as usual, but never synced. */
disk_faults *faulty_disk_insert(const char *path);
void faulty_disk_remove(void);
/* Writes the world's files as a power cut would leave them now. All that was not synced is
 * dropped; with a seed, a random half of it is. */
void faulty_disk_cut_power(const char *copy, uint64_t *seed);
