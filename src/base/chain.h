/* A doubly linked ring through structs that each hold a link. Nothing here allocates. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A ring's head is a link too. A member that is in no ring is all zero. */
typedef struct chain {
    struct chain *previous, *next;
} chain;

#define CHAIN_OWNER(link, type, member) ((type *)((char *)(link)-offsetof(type, member)))

static inline void chain_init(chain *head) {
    *head = (chain){head, head};
}

static inline bool chain_is_empty(const chain *head) {
    return head->next == head;
}

static inline bool chain_is_linked(const chain *link) {
    return link->next != NULL;
}

static inline void chain_append(chain *head, chain *link) {
    *link = (chain){head->previous, head};
    head->previous->next = link;
    head->previous = link;
}

static inline void chain_remove(chain *link) {
    link->previous->next = link->next;
    link->next->previous = link->previous;
    *link = (chain){0};
}

/* Removes and returns the first link, or NULL. */
static inline chain *chain_take(chain *head) {
    chain *first = head->next;
    if (first == head)
        return NULL;
    head->next = first->next;
    head->next->previous = head;
    *first = (chain){0};
    return first;
}
