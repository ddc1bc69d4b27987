#include "sim/agenda.h"

#include "base/memory.h"

#include <string.h>

void agenda_free(agenda *plan) {
    for (size_t i = 0; i < plan->pages.count; i++) {
        for (int stage = 0; stage < STAGE_COUNT; stage++)
            karst_free(plan->pages.items[i]->stages[stage]);
        karst_free(plan->pages.items[i]);
    }
    karst_free(plan->pages.items);
    karst_free(plan->unsaved.items);
}

static int32_t compare(karst_chunk_pos a, karst_chunk_pos b) {
    return a.y != b.y ? a.y - b.y : a.z != b.z ? a.z - b.z : a.x - b.x;
}

/* Adds the page if it is missing. NULL when memory runs out. */
static agenda_page *page_at(agenda *plan, karst_chunk_pos pos) {
    size_t low = 0, high = plan->pages.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        int32_t order = compare(plan->pages.items[middle]->pos, pos);
        if (order == 0)
            return plan->pages.items[middle];
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    if (!LIST_RESERVE(plan->heap, plan->pages, 1) ||
        !LIST_RESERVE(plan->heap, plan->unsaved, plan->pages.count + 1 - plan->unsaved.count))
        return NULL;
    agenda_page *page = heap_zeroed(plan->heap, 1, sizeof *page);
    if (!page)
        return NULL;
    page->pos = pos;
    agenda_page **place = &plan->pages.items[low];
    memmove(place + 1, place, (plan->pages.count++ - low) * sizeof(agenda_page *));
    return *place = page;
}

static void touch(agenda *plan, agenda_page *page) {
    if (!page->unsaved)
        plan->unsaved.items[plan->unsaved.count++] = page;
    page->unsaved = true;
}

bool agenda_add_row(agenda *plan, agenda_stage stage, karst_pos pos, uint32_t bits) {
    karst_chunk_pos place = {pos.x >> CHUNK_SHIFT, pos.y >> CHUNK_SHIFT, pos.z >> CHUNK_SHIFT};
    if (!plan->recent || compare(plan->recent->pos, place) != 0)
        plan->recent = page_at(plan, place);
    agenda_page *page = plan->recent;
    if (!page)
        return false;
    if (!page->stages[stage]) {
        touch(plan, page);
        page->stages[stage] = heap_aligned(plan->heap, sizeof(chunk_mask));
        if (!page->stages[stage])
            return false;
        *page->stages[stage] = MASK_NONE;
    }
    uint32_t *row = &page->stages[stage]->rows[cell_index(pos) >> CHUNK_SHIFT];
    if (bits & ~*row)
        touch(plan, page);
    *row |= bits;
    return true;
}

bool agenda_add(agenda *plan, agenda_stage stage, karst_pos pos) {
    return agenda_add_row(plan, stage, pos, 1U << (pos.x & CHUNK_MASK));
}

bool agenda_add_layer(agenda *plan, layer cells, const layer *inside, karst_pos corner) {
    if (!layer_clip(&cells, inside))
        return true;
    for (int z = 0; z < CHUNK_SIZE; z++, corner.z++)
        if (cells.rows[z] && !agenda_add_row(plan, STAGE_SOON, corner, cells.rows[z]))
            return false;
    return true;
}

void agenda_make_due(agenda *plan, agenda_stage stage) {
    for (size_t i = 0; i < plan->pages.count; i++) {
        agenda_page *page = plan->pages.items[i];
        chunk_mask *waiting = page->stages[stage], *due = page->stages[STAGE_DUE];
        if (!waiting)
            continue;
        for (int row = 0; due && row < CHUNK_AREA; row++)
            waiting->rows[row] |= due->rows[row];
        karst_free(due);
        page->stages[STAGE_DUE] = waiting;
        page->stages[stage] = NULL;
        touch(plan, page);
    }
}

size_t agenda_list_due(const agenda *plan, karst_pos *cells, size_t limit) {
    size_t count = 0;
    for (size_t i = 0; i < plan->pages.count && count < limit; i++) {
        const chunk_mask *due = plan->pages.items[i]->stages[STAGE_DUE];
        karst_pos corner = chunk_box(plan->pages.items[i]->pos).min;
        for (int row = 0; due && row < CHUNK_AREA; row++)
            for (uint32_t bits = due->rows[row]; bits && count < limit; bits &= bits - 1)
                cells[count++] =
                    (karst_pos){corner.x + __builtin_ctz(bits), corner.y + (row >> CHUNK_SHIFT),
                                corner.z + (row & CHUNK_MASK)};
    }
    return count;
}

void agenda_cross_off(agenda *plan, size_t count) {
    for (size_t i = 0; i < plan->pages.count && count > 0; i++) {
        agenda_page *page = plan->pages.items[i];
        chunk_mask *due = page->stages[STAGE_DUE];
        if (!due)
            continue;
        for (int row = 0; row < CHUNK_AREA; row++)
            for (; due->rows[row] && count > 0; count--)
                due->rows[row] &= due->rows[row] - 1;
        if (mask_is_empty(due)) {
            karst_free(due);
            page->stages[STAGE_DUE] = NULL;
        }
        touch(plan, page);
    }
}

static bool is_blank(const agenda_page *page) {
    return !page->stages[STAGE_DUE] && !page->stages[STAGE_SOON] && !page->stages[STAGE_SLOW];
}

void agenda_mark_saved(agenda *plan) {
    bool any_blank = false;
    for (size_t i = 0; i < plan->unsaved.count; i++) {
        plan->unsaved.items[i]->unsaved = false;
        any_blank |= is_blank(plan->unsaved.items[i]);
    }
    plan->unsaved.count = 0;
    if (!any_blank)
        return;
    plan->recent = NULL;
    size_t kept = 0;
    for (size_t i = 0; i < plan->pages.count; i++) {
        if (is_blank(plan->pages.items[i]))
            karst_free(plan->pages.items[i]);
        else
            plan->pages.items[kept++] = plan->pages.items[i];
    }
    plan->pages.count = kept;
}
