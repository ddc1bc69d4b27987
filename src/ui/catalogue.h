/* The blocks that a player can take in hand, group by group. */
#pragma once

#include "pack/groups.h"
#include "ui/icon.h"

enum { CATALOGUE_ALL = -1 };

typedef struct catalogue {
    icon_source source;
    const pack_group *groups;
    size_t group_count;
    bool stocked[PACK_GROUP_LIMIT]; /* it has a block to offer */
    size_t count, found_count;
    karst_block offered[KARST_BLOCK_LIMIT], found[KARST_BLOCK_LIMIT]; /* in order of group */
} catalogue;

/* Borrows the source. Nothing is found yet. */
void catalogue_fill(catalogue *stock, icon_source source);
/* Finds the blocks that have every word in their title, name or group's title. With no words, it
 * finds those of one group, or of all that do not offer every state. */
void catalogue_find(catalogue *stock, int group, const char *words);
/* As a command would name it. */
void catalogue_name(const catalogue *stock, karst_block block,
                    char name[KARST_BLOCK_NAME_LIMIT + 1]);
