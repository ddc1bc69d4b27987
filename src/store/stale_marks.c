/* A repair copies marks, since making one again takes generating its column. Here it drops those
 * that may no longer be true, with all the tiles over them, and mending makes just those. */
#include "store/ledger.h"

#include <string.h>

static bool is_loss_in(const karst_damage *found, const ledger_page *page) {
    return found->lost && strcmp(found->dimension, page->name) == 0;
}

static bool has_unplaced_loss(const ledger *book, const ledger_page *page) {
    for (size_t i = 0; i < book->damage.count; i++)
        if (is_loss_in(&book->damage.items[i], page) && !book->damage.items[i].placed)
            return true;
    return false;
}

static bool add_over(const karst_allocator *heap, map *stale, karst_chunk_pos pos) {
    return tile_set_add_branch(heap, stale, (karst_tile_pos){0, pos.x, pos.z});
}

/* False when memory runs out. */
static bool find_stale(const ledger *book, const region_index *kept, const store_batch *coming,
                       map *stale) {
    const karst_allocator *heap = book->blocks->heap;
    const ledger_page *page = &book->pages[kept->dimension];
    bool room = true;
    karst_tile_pos pos;
    for (size_t cursor = 0; room && tile_set_next(&kept->tiles, &cursor, &pos);)
        room = map_get(&page->marked, tile_key(pos)) || tile_set_add_branch(heap, stale, pos);
    for (size_t i = 0; room && i < book->damage.count; i++)
        room = !is_loss_in(&book->damage.items[i], page) ||
               add_over(heap, stale, karst_chunk_at(book->damage.items[i].box.min));
    for (size_t i = 0; room && coming && i < coming->chunk_count; i++)
        room = add_over(heap, stale, coming->chunks[i].pos);
    return room;
}

bool ledger_drop_stale_marks(const ledger *book, const region_index *kept,
                             const store_batch *coming, const database *db, karst_error *error) {
    const ledger_page *page = &book->pages[kept->dimension];
    if (has_unplaced_loss(book, page))
        return marks_delete(db, kept->dimension, &page->marked, error);
    map stale = {0};
    bool dropped = (find_stale(book, kept, coming, &stale) || fail_memory(error)) &&
                   marks_delete(db, kept->dimension, &stale, error);
    map_clear(&stale);
    return dropped;
}
