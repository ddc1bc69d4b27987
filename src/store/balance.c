/* What the ledger shows to be missing. */
#include "base/memory.h"
#include "store/ledger.h"

#include <stdio.h>
#include <string.h>

typedef LIST(karst_chunk_pos) chunk_list;

enum { MENDED = false, LOST = true };

/* NULL when memory runs out. `page` may be NULL. */
static karst_damage *add_finding(ledger *book, const ledger_page *page, bool lost, const char *what,
                                 karst_error *error) {
    if (!LIST_PUSH(book->blocks->heap, book->damage, (karst_damage){.lost = lost})) {
        fail_memory(error);
        return NULL;
    }
    karst_damage *found = &book->damage.items[book->damage.count - 1];
    (void)snprintf(found->what, sizeof found->what, "%s", what);
    if (page)
        memcpy(found->dimension, page->name, sizeof found->dimension);
    return found;
}

bool ledger_note(ledger *book, const char *what, karst_error *error) {
    return add_finding(book, NULL, MENDED, what, error);
}

static bool add_loss_in(ledger *book, const ledger_page *page, karst_box box, const char *what,
                        karst_error *error) {
    karst_damage *found = add_finding(book, page, LOST, what, error);
    if (found) {
        found->placed = true;
        found->box = box;
    }
    return found;
}

/* Adds the members of a set of chunks that are not in `but`, which may be NULL. */
static bool chunk_list_add(const karst_allocator *heap, chunk_list *list, const map *set,
                           const map *but, karst_error *error) {
    for (size_t cursor = 0; map_next(set, &cursor);) {
        uint64_t key = map_key_before(set, cursor);
        if (!(but && map_get(but, key)) && !LIST_PUSH(heap, *list, chunk_of_key(key)))
            return fail_memory(error);
    }
    return true;
}

static bool check_copies(ledger *book, const ledger_page *page, int copies, const char *what,
                         karst_error *error) {
    char text[sizeof book->damage.items->what];
    (void)snprintf(text, sizeof text, "%s%s", copies ? "one of the two copies of " : "", what);
    return copies >= 2 || add_finding(book, page, copies == 0, text, error);
}

static bool check_recipe(ledger *book, ledger_page *page, karst_error *error) {
    if (page->recipe_copies > 0)
        return check_copies(book, page, page->recipe_copies, "the recipe", error);
    if (page == book->pages)
        (void)snprintf(page->name, sizeof page->name, "%s", FIRST_DIMENSION);
    else
        (void)snprintf(page->name, sizeof page->name, "lost_%d", (int)(page - book->pages));
    return add_finding(book, page, LOST, "the recipe, and so all land that was never edited",
                       error);
}

/* Without a list, the marks can still tell which columns had edits. */
static bool report_unlisted(ledger *book, const ledger_page *page, region_index *known,
                            karst_error *error) {
    karst_tile_pos pos;
    for (size_t cursor = 0; tile_set_next(&page->marked, &cursor, &pos);) {
        if (pos.level > 0 || regions_hold_tile(known, pos))
            continue;
        karst_box box = chunk_box((karst_chunk_pos){pos.x, 0, pos.z});
        box.max.y = KARST_WORLD_HEIGHT - 1;
        if (!add_loss_in(book, page, box, "the edits in a column of chunks", error))
            return false;
    }
    return add_finding(book, page, LOST,
                       "a list of edited chunks, so more may be lost than is named here", error);
}

/* `tally` is what it would be, if the chunks that are known were all that there ever were. */
static bool check_lists(ledger *book, const ledger_page *page, region_index *known, uint64_t tally,
                        karst_error *error) {
    bool as_saved = page->has_tallies && tally == page->saved.regions;
    bool as_listed = tally == page->found.regions;
    /* If the lists, the chunks and the marks all agree, it is the tally that is damaged. */
    bool all_agree =
        as_listed && tally != 0 && page->has_tallies && page->marked.count == known->tiles.count;
    if (!as_saved && !all_agree)
        return report_unlisted(book, page, known, error);
    return (as_saved && as_listed) ||
           add_finding(book, page, MENDED, "a list of edited chunks", error);
}

static bool check_marks(ledger *book, const ledger_page *page, const region_index *known,
                        karst_error *error) {
    karst_tile_pos pos;
    for (size_t cursor = 0; tile_set_next(&known->tiles, &cursor, &pos);)
        if (!map_get(&page->marked, tile_key(pos)))
            return add_finding(book, page, MENDED, "the far view of the edits", error);
    return true;
}

static bool check_chunks(ledger *book, const ledger_page *page, karst_error *error) {
    region_index known = {.dimension = (int)(page - book->pages),
                          .lock = PTHREAD_MUTEX_INITIALIZER};
    chunk_list all = {0};
    uint64_t tally = 0;
    bool ok = chunk_list_add(book->blocks->heap, &all, &page->sound, NULL, error) &&
              chunk_list_add(book->blocks->heap, &all, &page->listed, &page->sound, error) &&
              regions_gather(book->blocks->heap, &known, all.items, all.count, &tally, error);
    for (size_t i = 0; ok && i < all.count; i++)
        ok = map_get(&page->sound, chunk_key(all.items[i])) ||
             add_loss_in(book, page, chunk_box(all.items[i]), "the edits in a chunk", error);
    ok = ok && check_lists(book, page, &known, tally, error) &&
         check_marks(book, page, &known, error);
    regions_clear(&known);
    karst_free(all.items);
    return ok;
}

static bool check_dimension(ledger *book, ledger_page *page, karst_error *error) {
    return check_recipe(book, page, error) && check_chunks(book, page, error) &&
           ((page->has_tallies && page->found.records == page->saved.records) ||
            add_finding(book, page, LOST, LOST_RECORD, error));
}

bool ledger_balance(ledger *book, karst_error *error) {
    while (book->dimension_count == 0 || (book->dimension_count < KARST_DIMENSION_LIMIT &&
                                          book->pages[book->dimension_count].has_tallies))
        book->dimension_count++;
    for (size_t i = 0; i < book->dimension_count; i++)
        if (!check_dimension(book, &book->pages[i], error))
            return false;
    return check_copies(book, NULL, book->pack_copies, "the list of packs", error) &&
           check_copies(book, NULL, book->opening_copies, "the dimension to open in", error);
}
