/* Entering rows in the ledger. */
#include "store/ledger.h"

#include "base/memory.h"

#include <string.h>

ledger *ledger_create(const karst_allocator *heap, karst_error *error) {
    ledger *book = heap_zeroed(heap, 1, sizeof *book);
    if (!book) {
        fail_memory(error);
        return NULL;
    }
    book->coder.heap = heap;
    if ((book->blocks = karst_blocks_create(heap, NULL, 0, error)))
        return book;
    karst_free(book);
    return NULL;
}

void ledger_close(ledger *book, karst_audit *audit) {
    *audit = (karst_audit){0};
    if (!book)
        return;
    audit->damage = book->damage.items;
    audit->damage_count = book->damage.count;
    for (ledger_page *page = book->pages; page < book->pages + LENGTH(book->pages); page++) {
        audit->sound_chunks += page->sound.count;
        map_clear(&page->sound);
        map_clear(&page->listed);
        map_clear(&page->marked);
    }
    map_clear(&book->seen);
    frame_coder_clear(&book->coder);
    karst_blocks_destroy(book->blocks);
    karst_free(book);
}

typedef enum verdict { ROW_FRESH, ROW_REPEATED, ROW_UNSOUND, OUT_OF_MEMORY } verdict;

static verdict add_once(const karst_allocator *heap, map *set, uint64_t key) {
    if (map_get(set, key))
        return ROW_REPEATED;
    return map_put(heap, set, key, set) ? ROW_FRESH : OUT_OF_MEMORY;
}

static verdict verdict_on(const karst_error *flaw) {
    return flaw->code == KARST_ERROR_MEMORY ? OUT_OF_MEMORY : ROW_UNSOUND;
}

static int64_t number_in(const loose_row *row, size_t field) {
    return row->fields[field].number;
}

static ledger_page *page_of(ledger *book, const loose_row *row) {
    size_t number = (size_t)number_in(row, 0);
    if (number >= book->dimension_count)
        book->dimension_count = number + 1;
    return &book->pages[number];
}

static verdict enter_dimension(ledger *book, const loose_row *row) {
    char name[KEY_LIMIT];
    karst_error flaw = {0};
    if (!dimension_name_is_valid(row_text(row, 1, name)) ||
        !frame_unpack_recipe(&book->coder, row_value(row), &flaw))
        return verdict_on(&flaw);
    ledger_page *page = page_of(book, row);
    memcpy(page->name, name, strlen(name) + 1);
    book->seed = (uint64_t)number_in(row, 2);
    return page->recipe_copies++ ? ROW_REPEATED : ROW_FRESH;
}

static verdict enter_fact(ledger *book, const loose_row *row) {
    char name[KEY_LIMIT];
    row_text(row, 0, name);
    if (strcmp(name, OPENING_FACT) == 0) {
        book->opening_copies++;
        return opening_parse(row_value(row), &book->opening) ? ROW_FRESH : ROW_UNSOUND;
    }
    if (strcmp(name, PACKS_FACT) == 0) {
        book->pack_copies++;
        return packs_parse(row_value(row), &book->packs) ? ROW_FRESH : ROW_UNSOUND;
    }
    return strcmp(name, PICTURE_FACT) == 0 ? ROW_FRESH : ROW_UNSOUND;
}

static verdict enter_region(ledger *book, const loose_row *row) {
    ledger_page *page = page_of(book, row);
    byte_span slots = row_value(row);
    verdict result = add_once(book->blocks->heap, &book->seen, row_stored_checksum(row));
    page->found.regions ^= result == ROW_FRESH ? row_stored_checksum(row) : 0;
    for (size_t at = 0; result == ROW_FRESH && at + 1 < slots.size; at += 2) {
        uint16_t slot = (uint16_t)(slots.bytes[at] | slots.bytes[at + 1] << 8);
        karst_chunk_pos pos;
        result = region_entry(number_in(row, 1), number_in(row, 2), slot, &pos)
                     ? add_once(book->blocks->heap, &page->listed, chunk_key(pos))
                     : ROW_UNSOUND;
    }
    return result;
}

static verdict enter_chunk(ledger *book, const loose_row *row) {
    int64_t x = number_in(row, 1), z = number_in(row, 2), y = number_in(row, 3);
    karst_error flaw = {0};
    const chunk *cells = chunk_key_is_in_world(x, y, z)
                             ? frame_unpack(&book->coder, book->blocks, row_value(row), &flaw)
                             : NULL;
    if (!cells)
        return verdict_on(&flaw);
    chunk_release(cells);
    return add_once(book->blocks->heap, &page_of(book, row)->sound,
                    chunk_key((karst_chunk_pos){(int32_t)x, (int32_t)y, (int32_t)z}));
}

static verdict enter_marks(ledger *book, const loose_row *row) {
    int64_t level = number_in(row, 1), x = number_in(row, 2), z = number_in(row, 3);
    karst_tile_pos pos = {(int32_t)level, (int32_t)x, (int32_t)z};
    karst_error flaw = {0};
    if (level > KARST_LEVEL_MAX || !chunk_key_is_in_world(x, level, z) ||
        !frame_unpack_marks(&book->coder, book->blocks, row_value(row), pos.level, &book->tile,
                            &flaw))
        return verdict_on(&flaw);
    return add_once(book->blocks->heap, &page_of(book, row)->marked, tile_key(pos));
}

static verdict enter_record(ledger *book, const loose_row *row) {
    char name[KEY_LIMIT];
    if (strlen(row_text(row, 1, name)) > RECORD_NAME_LIMIT || row_value(row).size == 0)
        return ROW_UNSOUND;
    uint64_t share = record_share((int)number_in(row, 0), name);
    verdict result = add_once(book->blocks->heap, &book->seen, share);
    page_of(book, row)->found.records ^= result == ROW_FRESH ? share : 0;
    return result;
}

/* With no checksum to vouch for it, it does not prove that its dimension exists. */
static verdict enter_tallies(ledger *book, const loose_row *row) {
    ledger_page *page = &book->pages[number_in(row, 0)];
    page->saved = (tallies){(uint64_t)number_in(row, 1), (uint64_t)number_in(row, 2)};
    page->has_tallies = true;
    return ROW_FRESH;
}

bool ledger_enter(ledger *book, const loose_row *row, row_table *fresh, karst_error *error) {
    static verdict (*const ENTER[TABLE_NONE])(ledger *, const loose_row *) = {
        [TABLE_DIMENSIONS] = enter_dimension, [TABLE_FACTS] = enter_fact,
        [TABLE_REGIONS] = enter_region,       [TABLE_CHUNKS] = enter_chunk,
        [TABLE_MARKS] = enter_marks,          [TABLE_RECORDS] = enter_record,
        [TABLE_TALLIES] = enter_tallies};
    row_table table = row_identify(row);
    verdict result = table == TABLE_NONE ? ROW_UNSOUND : ENTER[table](book, row);
    book->unsound_rows += result == ROW_UNSOUND;
    book->sound_rows += result == ROW_FRESH && table != TABLE_TALLIES;
    *fresh = result == ROW_FRESH ? table : TABLE_NONE;
    return result != OUT_OF_MEMORY || fail_memory(error);
}
