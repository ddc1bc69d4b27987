#include "world/outbox.h"

#include <math.h>
#include <stdlib.h>

typedef struct letter {
    chain link;
    karst_chunk_pos pos;
    karst_mesh *mesh;
    bool edited;
} letter;

void outbox_init(outbox *box) {
    *box = (outbox){0};
    chain_init(&box->urgent);
    chain_init(&box->usual);
}

void outbox_destroy(outbox *box) {
    for (karst_view_event event; outbox_take(box, &event);)
        continue;
    map_clear(&box->by_chunk);
}

bool outbox_put(outbox *box, karst_chunk_pos pos, karst_mesh *mesh, bool edited) {
    letter *news = map_get(&box->by_chunk, chunk_key(pos));
    if (news) {
        chain_remove(&news->link);
        free(news->mesh);
    } else if (!(news = malloc(sizeof *news)) || !map_put(&box->by_chunk, chunk_key(pos), news)) {
        free(news);
        free(mesh);
        return false;
    }
    *news = (letter){.pos = pos, .mesh = mesh, .edited = edited};
    chain_append(edited ? &box->urgent : &box->usual, &news->link);
    return true;
}

bool outbox_take(outbox *box, karst_view_event *event) {
    free(box->lent);
    box->lent = NULL;
    chain *first = chain_take(chain_is_empty(&box->urgent) ? &box->usual : &box->urgent);
    if (!first)
        return false;
    letter *news = CHAIN_OWNER(first, letter, link);
    *event = (karst_view_event){news->pos, news->mesh, news->edited};
    box->lent = news->mesh;
    map_remove(&box->by_chunk, chunk_key(news->pos));
    free(news);
    return true;
}

double outbox_nearest(const outbox *box, karst_vec3 eye, double limit) {
    for (chain *link = box->usual.next; link != &box->usual; link = link->next) {
        const letter *news = CHAIN_OWNER(link, letter, link);
        if (news->mesh)
            limit = fmin(limit, box_distance(chunk_box(news->pos), eye));
    }
    return limit;
}
