#include "command/words.h"

#include "karst/lookalike.h"

#include <string.h>

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

typedef struct scanner {
    const char *line;
    size_t at, length;
    char *text; /* where the next letter goes */
} scanner;

static bool is_space(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\n';
}

static bool is_quote(char letter) {
    return letter == '"' || letter == '\'';
}

static karst_character peek(const scanner *scan) {
    return scan->at < scan->length
               ? karst_character_at(scan->line + scan->at, scan->length - scan->at)
               : (karst_character){0};
}

static void keep(scanner *scan, karst_character next) {
    memcpy(scan->text, scan->line + scan->at, next.size);
    scan->text += next.size;
    scan->at += next.size;
}

static bool check_text(const char *line, size_t length, karst_error *error) {
    if (length > KARST_LINE_LIMIT)
        return karst_fail(error, KARST_ERROR_INVALID, "the line is longer than %d bytes",
                          KARST_LINE_LIMIT);
    if (memchr(line, '\0', length))
        return karst_fail(error, KARST_ERROR_INVALID,
                          "the line holds a zero byte; save scripts as UTF-8 text");
    /* Or else a comment would hide all the lines after it. */
    if (memchr(line, '\r', length))
        return karst_fail(error, KARST_ERROR_INVALID,
                          "the line holds a carriage return; save scripts with LF or CRLF endings");
    return true;
}

static bool is_word_end(scanner scan) {
    return scan.at == scan.length || is_space(peek(&scan).plain);
}

/* A curly mark is a letter between straight quotes, and within a word, as in ‘Ada’s hut’. */
static bool closes(scanner scan, karst_character opening) {
    karst_character next = peek(&scan);
    scan.at += next.size;
    return next.plain == opening.plain &&
           (next.size == 1 || (opening.size > 1 && is_word_end(scan)));
}

/* False if the line ends first. */
static bool scan_quoted(scanner *scan) {
    karst_character opening = peek(scan);
    for (scan->at += opening.size; scan->at < scan->length; keep(scan, peek(scan))) {
        if (!closes(*scan, opening))
            continue;
        scan->at += peek(scan).size;
        if (!closes(*scan, opening))
            return true;
    }
    return false;
}

/* A dash is a minus sign only if the rest of its word is a number, since names may have one too. */
static bool is_minus_sign(scanner scan) {
    karst_character dash = peek(&scan);
    size_t digits = scan.at += dash.size;
    while (scan.at < scan.length && strchr("0123456789.", scan.line[scan.at]))
        scan.at++;
    return dash.plain == '-' && scan.at > digits && is_word_end(scan);
}

/* Spaces between brackets are dropped, as in "oak_stairs[facing=east, half=top]". */
static void scan_plain(scanner *scan) {
    const char *line = scan->line, *bracket_end = line,
               *sign = scan->text + (line[scan->at] == '~');
    while (scan->at < scan->length) {
        const char *letter = line + scan->at;
        karst_character next = peek(scan);
        if (*letter == '[' && letter >= bracket_end) {
            const char *closing = memchr(letter, ']', scan->length - scan->at);
            bracket_end = closing ? closing : line;
        }
        if (is_space(next.plain) && letter >= bracket_end)
            return;
        bool is_minus = scan->text == sign && is_minus_sign(*scan);
        if (is_minus)
            *scan->text++ = '-';
        if (is_minus || is_space(next.plain))
            scan->at += next.size;
        else
            keep(scan, next);
    }
}

static bool scan_to_word(scanner *scan, bool is_first) {
    for (karst_character next; (next = peek(scan)).size; scan->at += next.size)
        if (!is_space(next.plain) && !(is_first && next.plain == '/'))
            return next.plain != '#';
    return false;
}

bool words_split(words *split, const char *line, size_t length, karst_error *error) {
    size_t mark = strlen(BYTE_ORDER_MARK);
    size_t start = length >= mark && memcmp(line, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    while (length > start && (line[length - 1] == '\n' || line[length - 1] == '\r'))
        length--;
    split->line = line;
    split->count = split->end = 0;
    split->unclosed = split->comment = false;
    if (!check_text(line + start, length - start, error))
        return false;
    scanner scan = {line, start, length, split->text};
    while (scan_to_word(&scan, split->count == 0)) {
        token next = {scan.text, {.start = scan.at}};
        if (is_quote(peek(&scan).plain))
            split->unclosed = !scan_quoted(&scan);
        else
            scan_plain(&scan);
        split->end = next.span.end = scan.at;
        if (split->count < WORD_LIMIT) {
            *scan.text++ = '\0';
            split->items[split->count++] = next;
        }
    }
    split->comment = scan.at < length;
    return true;
}

bool word_looks_numeric(const char *text) {
    return strspn(text, "0123456789+-.~") > 0;
}

bool word_needs_quotes(const char *text) {
    for (size_t at = 0, length = strlen(text); at < length; at++)
        if (karst_character_at(text + at, length - at).size > 1)
            return true;
    return !*text || *text == '#' || is_quote(*text) || strpbrk(text, " \t\n");
}

bool karst_quote_word(const char *text, char *word, size_t size) {
    size_t needed = strlen(text) + sizeof "\"\"";
    for (const char *quote = text; (quote = strchr(quote, '"')); quote++)
        needed++;
    if (needed > size)
        return false;
    *word++ = '"';
    for (; *text; text++) {
        if (*text == '"')
            *word++ = '"';
        *word++ = *text;
    }
    memcpy(word, "\"", sizeof "\"");
    return true;
}
