/* Lists of words with one space between them, which keep tables of names short. */
#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* Not terminated. Past the end of a list, its length is 0. */
typedef struct word {
    const char *text;
    size_t length;
} word;

static inline word first_word(const char *list) {
    return (word){list, strcspn(list, " ")};
}

static inline word next_word(word last) {
    return first_word(last.text + last.length + (last.text[last.length] == ' '));
}

/* Counted from 0. */
static inline word word_at(const char *list, unsigned index) {
    word found = first_word(list);
    while (index-- > 0)
        found = next_word(found);
    return found;
}

static inline bool word_is(word own, const char *text) {
    return strlen(text) == own.length && memcmp(own.text, text, own.length) == 0;
}

/* Writes a pattern with `filling` in place of its first *, if it has one. False if it is too long.
 */
static inline bool word_fill_in(word pattern, word filling, char *text, size_t size) {
    const char *star = memchr(pattern.text, '*', pattern.length);
    size_t head = star ? (size_t)(star - pattern.text) : pattern.length, tail = head + !!star;
    return (size_t)snprintf(text, size, "%.*s%.*s%.*s", (int)head, pattern.text,
                            star ? (int)filling.length : 0, filling.text,
                            (int)(pattern.length - tail), pattern.text + tail) < size;
}
