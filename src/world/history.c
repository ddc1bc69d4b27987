#include "world/history.h"

#include "base/memory.h"

void patch_release(patch *cells) {
    chunk_release(cells->source);
    if (cells->mask != &MASK_ALL)
        karst_free((chunk_mask *)cells->mask);
}

size_t patch_bytes(const patch *cells) {
    if (!cells->source)
        return 0;
    return chunk_bytes(cells->source) + (cells->mask == &MASK_ALL ? 0 : sizeof(chunk_mask));
}

void history_step_clear(history_step *step) {
    for (size_t i = 0; i < step->count; i++)
        patch_release(&step->items[i]);
    karst_free(step->items);
    *step = (history_step){0};
}

void history_init(history *past) {
    chain_init(&past->undoable);
    chain_init(&past->redoable);
    past->bytes = 0;
    past->forgot_undo = past->forgot_redo = false;
}

history_entry *history_newest(chain *side) {
    return chain_is_empty(side) ? NULL : CHAIN_OWNER(side->previous, history_entry, link);
}

static void forget(history *past, chain *unlinked) {
    history_entry *entry = CHAIN_OWNER(unlinked, history_entry, link);
    past->bytes -= entry->bytes;
    history_step_clear(&entry->step);
    karst_free(entry);
}

static void trim(history *past, chain *side, const history_entry *spared) {
    while (past->bytes > HISTORY_BYTE_LIMIT && !chain_is_empty(side) &&
           !(spared && side->next == &spared->link)) {
        forget(past, chain_take(side));
        *(side == &past->undoable ? &past->forgot_undo : &past->forgot_redo) = true;
    }
}

void history_push(history *past, chain *side, history_entry *entry) {
    entry->bytes = sizeof *entry + entry->step.capacity * sizeof(patch);
    for (size_t i = 0; i < entry->step.count; i++)
        entry->bytes += patch_bytes(&entry->step.items[i]);
    past->bytes += entry->bytes;
    chain_append(side, &entry->link);
    if (entry->bytes > HISTORY_BYTE_LIMIT) {
        trim(past, side, NULL);
        return;
    }
    trim(past, &past->undoable, entry);
    trim(past, &past->redoable, entry);
}

bool history_reserve(const karst_allocator *heap, history *past, size_t count) {
    history_entry *entry = history_newest(&past->undoable);
    if (!entry)
        return true;
    size_t capacity = entry->step.capacity;
    bool reserved = LIST_RESERVE(heap, entry->step, count);
    size_t grown = (entry->step.capacity - capacity) * sizeof(patch);
    entry->bytes += grown;
    past->bytes += grown;
    return reserved;
}

void history_extend(history *past, history_step *cells) {
    history_entry *entry = history_newest(&past->undoable);
    for (size_t i = 0; entry && i < cells->count; i++) {
        entry->step.items[entry->step.count++] = cells->items[i];
        entry->bytes += patch_bytes(&cells->items[i]);
        past->bytes += patch_bytes(&cells->items[i]);
    }
    cells->count = entry ? 0 : cells->count;
    history_clear(past, &past->redoable);
    trim(past, &past->undoable, NULL);
}

void history_drop_newest(history *past, chain *side) {
    chain *newest = side->previous;
    chain_remove(newest);
    forget(past, newest);
}

void history_clear(history *past, chain *side) {
    while (!chain_is_empty(side))
        forget(past, chain_take(side));
    past->forgot_redo &= side != &past->redoable;
}
