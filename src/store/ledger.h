/* Takes a file's rows in any order, and works out from them what is missing. */
#pragma once

#include "store/parts.h"
#include "store/rows.h"

typedef struct ledger_page {
    char name[KARST_NAME_LIMIT + 1];
    int recipe_copies;
    map sound, listed; /* sets of chunks: those that were read, and those that regions name */
    map marked;        /* the set of tiles whose marks were read */
    tallies found, saved;
    bool has_tallies;
} ledger_page;

typedef struct ledger {
    ledger_page pages[KARST_DIMENSION_LIMIT];
    size_t dimension_count;
    uint64_t seed;
    int opening_copies, pack_copies;
    size_t opening;
    karst_pack_list packs;
    size_t sound_rows, unsound_rows;
    map seen; /* the set of the regions' checksums and the records' shares */
    karst_blocks *blocks;
    frame_coder coder; /* holds the recipe of a dimension that has just been entered */
    mark_tile tile;
    LIST(karst_damage) damage;
} ledger;

ledger *ledger_create(const karst_allocator *heap, karst_error *error);
/* Hands its findings over. Takes NULL too. */
void ledger_close(ledger *book, karst_audit *audit);

/* `fresh` gets the table of a row that is sound and has not been seen before, or TABLE_NONE. */
bool ledger_enter(ledger *book, const loose_row *row, row_table *fresh, karst_error *error);
/* Adds a finding about the whole file, by which nothing is lost. */
bool ledger_note(ledger *book, const char *what, karst_error *error);
/* After the last row: adds the findings, and names the dimensions that have lost their names. */
bool ledger_balance(ledger *book, karst_error *error);
/* After that, in a copy of one dimension that has the chunks in `kept` and is about to be given
 * those that are `coming`, which may be NULL. */
bool ledger_drop_stale_marks(const ledger *book, const region_index *kept,
                             const store_batch *coming, const database *db, karst_error *error);
