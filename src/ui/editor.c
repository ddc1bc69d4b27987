#include "ui/editor.h"

#include <string.h>

#include "ui/utf8.h"

static bool mark_at(const editor *line, size_t at) {
    return line->bytes[at] && utf8_is_mark(utf8_next(line->bytes, EDITOR_CAPACITY, &at));
}

/* A letter and its accents are one step. */
static size_t step_forward(const editor *line, size_t at) {
    if (line->bytes[at])
        do
            utf8_next(line->bytes, EDITOR_CAPACITY, &at);
        while (mark_at(line, at));
    return at;
}

static size_t step_back(const editor *line, size_t at) {
    if (at)
        do
            at--;
        while (at && ((line->bytes[at] & 0xc0) == 0x80 || mark_at(line, at)));
    return at;
}

static bool in_word(char byte) {
    return !strchr(" !\"#$%&'()*+,-./:;<=>?@[\\]^`{|}~", byte);
}

static size_t skip_back(const editor *line, size_t at, bool word) {
    while (at && in_word(line->bytes[at - 1]) == word)
        at--;
    return at;
}

static size_t skip_forward(const editor *line, size_t at, bool word) {
    while (line->bytes[at] && in_word(line->bytes[at]) == word)
        at++;
    return at;
}

static size_t after_step(const editor *line, editor_step step) {
    switch (step) {
    case EDITOR_BACK:
        return step_back(line, line->cursor);
    case EDITOR_FORWARD:
        return step_forward(line, line->cursor);
    case EDITOR_WORD_BACK:
        return skip_back(line, skip_back(line, line->cursor, false), true);
    case EDITOR_WORD_FORWARD:
        return skip_forward(line, skip_forward(line, line->cursor, false), true);
    case EDITOR_START:
        return 0;
    default:
        return strlen(line->bytes);
    }
}

editor_range editor_selection(const editor *line) {
    return line->cursor < line->anchor ? (editor_range){line->cursor, line->anchor}
                                       : (editor_range){line->anchor, line->cursor};
}

static void replace_selection(editor *line, const char *bytes, size_t length) {
    editor_range old = editor_selection(line);
    memmove(line->bytes + old.first + length, line->bytes + old.end,
            strlen(line->bytes + old.end) + 1);
    memcpy(line->bytes + old.first, bytes, length);
    line->cursor = line->anchor = old.first + length;
}

void editor_insert(editor *line, const char *string) {
    enum { BYTE_ORDER_MARK = 0xfeff };
    editor_range old = editor_selection(line);
    size_t room = EDITOR_CAPACITY - 1 - strlen(line->bytes) + (old.end - old.first);
    char clean[EDITOR_CAPACITY];
    size_t length = 0;
    bool broken = false;
    for (size_t at = 0, end = strlen(string); at < end;) {
        size_t first = at;
        uint32_t character = utf8_next(string, end, &at);
        broken |= length && (character == '\n' || character == '\r' || character == '\t');
        if (utf8_is_control(character) || character == REPLACEMENT_CHARACTER ||
            character == BYTE_ORDER_MARK)
            continue;
        if (length + broken + at - first > room)
            break;
        if (broken)
            clean[length++] = ' ';
        broken = false;
        memcpy(clean + length, string + first, at - first);
        length += at - first;
    }
    replace_selection(line, clean, length);
}

void editor_set(editor *line, const char *string) {
    editor_select_all(line);
    editor_insert(line, string);
}

void editor_erase(editor *line, editor_step step) {
    if (line->cursor == line->anchor)
        line->cursor = after_step(line, step);
    replace_selection(line, "", 0);
}

void editor_move(editor *line, editor_step step, bool selecting) {
    editor_range old = editor_selection(line);
    if (!selecting && old.first != old.end && (step == EDITOR_BACK || step == EDITOR_FORWARD))
        line->cursor = step == EDITOR_BACK ? old.first : old.end;
    else
        line->cursor = after_step(line, step);
    if (!selecting)
        line->anchor = line->cursor;
}

void editor_select_all(editor *line) {
    line->anchor = 0;
    line->cursor = strlen(line->bytes);
}

void editor_select_word(editor *line) {
    line->anchor = skip_back(line, line->cursor, true);
    line->cursor = skip_forward(line, line->cursor, true);
}
