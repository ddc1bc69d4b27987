#include "world/outbox.h"

#include "base/memory.h"

typedef struct letter {
    chain link;
    karst_view_event event;
} letter;

static uint64_t key_of(const karst_view_event *event) {
    return event->kind == KARST_EVENT_CHUNK ? chunk_key(event->pos) : tile_key(event->tile);
}

static void discard(karst_view_event *event) {
    karst_free((karst_mesh *)event->mesh);
    karst_free((karst_far_mesh *)event->far_mesh);
    *event = (karst_view_event){0};
}

void outbox_init(outbox *box) {
    *box = (outbox){0};
    chain_init(&box->urgent);
    chain_init(&box->usual);
}

void outbox_destroy(outbox *box) {
    for (karst_view_event event; outbox_take(box, &event);)
        continue;
    map_clear(&box->by_place);
}

bool outbox_put(const karst_allocator *heap, outbox *box, karst_view_event event) {
    letter *news = map_get(&box->by_place, key_of(&event));
    if (news) {
        chain_remove(&news->link);
        discard(&news->event);
    } else if (!(news = heap_allocate(heap, sizeof *news)) ||
               !map_put(heap, &box->by_place, key_of(&event), news)) {
        karst_free(news);
        discard(&event);
        return false;
    }
    news->event = event;
    chain_append(event.edited ? &box->urgent : &box->usual, &news->link);
    return true;
}

bool outbox_take(outbox *box, karst_view_event *event) {
    discard(&box->lent);
    chain *first = chain_take(chain_is_empty(&box->urgent) ? &box->usual : &box->urgent);
    if (!first)
        return false;
    letter *news = CHAIN_OWNER(first, letter, link);
    *event = box->lent = news->event;
    map_remove(&box->by_place, key_of(event));
    karst_free(news);
    return true;
}
