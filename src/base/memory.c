#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Lies just before each block. */
typedef struct __attribute__((aligned(_Alignof(max_align_t)))) header {
    uint64_t size : 56;   /* of all that the allocator gave */
    uint64_t padding : 8; /* between the start of that and the header */
    const karst_allocator *heap;
} header;

static const uint64_t SIZE_LIMIT = SIZE_MAX >> 1 & UINT64_MAX >> 9;

static header *header_of(void *memory) {
    return (header *)memory - 1;
}

static bool is_hosts(const karst_allocator *heap) {
    return heap && heap->allocate;
}

static void *label(char *whole, const karst_allocator *heap, size_t size, uint8_t padding) {
    if (!whole)
        return NULL;
    header *front = (header *)(whole + padding);
    *front = (header){size & UINT64_MAX >> 8, padding, is_hosts(heap) ? heap : NULL};
    return front + 1;
}

static char *take(const karst_allocator *heap, size_t size) {
    return is_hosts(heap) ? heap->allocate(heap->context, size) : malloc(size);
}

static bool fits(size_t count, size_t size) {
    size_t bytes;
    return !__builtin_mul_overflow(count, size, &bytes) && bytes <= SIZE_LIMIT;
}

void *heap_allocate(const karst_allocator *heap, size_t size) {
    size_t whole = sizeof(header) + size;
    return fits(1, size) ? label(take(heap, whole), heap, whole, 0) : NULL;
}

/* calloc() leaves pages that are never used untouched, which large tables count on. */
void *heap_zeroed(const karst_allocator *heap, size_t count, size_t size) {
    if (!fits(count, size))
        return NULL;
    size_t whole = sizeof(header) + count * size;
    if (!is_hosts(heap))
        return label(calloc(1, whole), NULL, whole, 0);
    void *memory = heap_allocate(heap, count * size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

void *heap_aligned(const karst_allocator *heap, size_t size) {
    size_t whole = sizeof(header) + CACHE_LINE + size;
    char *start = fits(1, size) ? take(heap, whole) : NULL;
    return label(start, heap, whole, -((uintptr_t)start + sizeof(header)) % CACHE_LINE);
}

void *heap_resize(const karst_allocator *heap, void *memory, size_t count, size_t size) {
    if (!fits(count, size))
        return NULL;
    size_t bytes = count * size, whole = sizeof(header) + bytes;
    if (memory && !header_of(memory)->heap && !is_hosts(heap))
        return label(realloc(header_of(memory), whole), NULL, whole, 0);
    void *moved = heap_allocate(heap, bytes);
    if (moved && memory) {
        size_t held = (size_t)header_of(memory)->size - sizeof(header);
        memcpy(moved, memory, held < bytes ? held : bytes);
        karst_free(memory);
    }
    return moved;
}

char *heap_copy_part(const karst_allocator *heap, const char *text, size_t length) {
    length = strnlen(text, length);
    char *copy = heap_zeroed(heap, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

char *heap_copy_text(const karst_allocator *heap, const char *text) {
    return heap_copy_part(heap, text, strlen(text));
}

void karst_free(void *memory) {
    if (!memory)
        return;
    header *front = header_of(memory);
    void *start = (char *)front - front->padding;
    if (!front->heap)
        free(start);
    else if (front->heap->release)
        front->heap->release(front->heap->context, start, (size_t)front->size);
}

bool list_reserve(const karst_allocator *heap, void *items_pointer, size_t *capacity, size_t needed,
                  size_t item_size) {
    if (needed <= *capacity)
        return true;
    size_t grown = needed > *capacity * 2 ? needed : *capacity * 2;
    void *items = NULL;
    memcpy(&items, items_pointer, sizeof items);
    items = heap_resize(heap, items, grown, item_size);
    if (!items)
        return false;
    memcpy(items_pointer, &items, sizeof items);
    *capacity = grown;
    return true;
}

size_t machine_megabytes(void) {
    long pages = sysconf(_SC_PHYS_PAGES);
    return pages > 0 ? (size_t)((uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE) >> 20) : SIZE_MAX;
}
