/* The pieces of a recipe's stored form. One set of functions both writes and reads it, so the two
 * cannot disagree. */
#pragma once

#include "base/memory.h"
#include "terrain/recipe.h"

#include <string.h>

typedef struct stream {
    bool reading;
    const uint8_t *unread, *end;
    LIST(uint8_t) written;
    const uint8_t *image; /* its samples, packed */
    size_t image_size;
    bool failed;
    const karst_allocator *heap;
} stream;

/* Each of these takes the value to write, and returns the value written or read. After a failure
 * they return zero. */
static inline uint32_t pass_number(stream *bytes, uint32_t value, int size) {
    uint32_t passed = 0;
    for (int shift = 0; shift < size * 8 && !bytes->failed; shift += 8) {
        uint8_t byte = (uint8_t)(value >> shift);
        if (!bytes->reading)
            bytes->failed = !LIST_PUSH(bytes->heap, bytes->written, byte);
        else if (bytes->unread < bytes->end)
            byte = *bytes->unread++;
        else
            bytes->failed = true;
        passed |= (uint32_t)byte << shift;
    }
    return bytes->failed ? 0 : passed;
}

static inline uint32_t pass_count(stream *bytes, size_t count, uint32_t limit) {
    uint32_t passed = pass_number(bytes, (uint32_t)count, 2);
    bytes->failed |= passed > limit;
    return bytes->failed ? 0 : passed;
}

static inline void pass_level(stream *bytes, int32_t *level) {
    *level = (int32_t)pass_number(bytes, (uint32_t)*level, 2);
}

static inline void pass_reference(stream *bytes, karst_field *field) {
    *field = (karst_field)pass_number(bytes, *field, 2);
}

static inline void pass_float(stream *bytes, float *value) {
    uint32_t bits = 0;
    memcpy(&bits, value, sizeof bits);
    bits = pass_number(bytes, bits, 4);
    memcpy(value, &bits, sizeof bits);
}

/* NULL is stored as empty text. */
static inline void pass_text(stream *bytes, const char **text) {
    const char *start = bytes->reading ? (const char *)bytes->unread : *text;
    size_t length = 0;
    while (pass_number(bytes, *text ? (uint8_t)(*text)[length] : 0, 1))
        length++;
    *text = length && !bytes->failed ? start : NULL;
}

/* Bytes that are borrowed when they are read. */
static inline void pass_bytes(stream *bytes, const uint8_t **start, size_t size) {
    bytes->failed |= bytes->reading ? size > (size_t)(bytes->end - bytes->unread)
                                    : !*start || !LIST_RESERVE(bytes->heap, bytes->written, size);
    if (bytes->failed)
        return;
    if (bytes->reading) {
        *start = bytes->unread;
        bytes->unread += size;
    } else {
        memcpy(bytes->written.items + bytes->written.count, *start, size);
        bytes->written.count += size;
    }
}

/* Passes a list's count, and moves its items to `room`, to be passed there: a recipe that is being
 * written is not ours to assign to. */
#define PASS_LIST(bytes, items, count, room)                                                       \
    do {                                                                                           \
        (count) = pass_count(bytes, count, LENGTH(room));                                          \
        if (items)                                                                                 \
            memcpy(room, items, (count) * sizeof *(room));                                         \
        (items) = (room);                                                                          \
    } while (false)

/* From the ice to the air. */
void pass_scenery(stream *bytes, recipe_room *room);
