#include "app/lines.h"

#include <errno.h>
#include <string.h>

#include "platform/process.h"

bool lines_open(lines *from, const char *path, karst_error *error) {
    bool piped = !path || strcmp(path, "-") == 0;
    *from =
        (lines){.file = piped ? stdin : fopen(path, "r"), .name = piped ? "standard input" : path};
    return from->file || karst_fail(error, KARST_ERROR_NOT_FOUND, "cannot read the script %s: %s",
                                    path, strerror(errno));
}

void lines_close(lines *from) {
    fclose(from->file);
}

/* With its newline. 0 if there is none yet. */
static size_t whole_line_length(const lines *from) {
    const char *first = from->bytes + from->start;
    const char *newline = memchr(first, '\n', from->end - from->start);
    return newline ? (size_t)(newline - first) + 1 : 0;
}

static bool needs_more(const lines *from) {
    return !from->ended && from->end - from->start < sizeof from->bytes &&
           whole_line_length(from) == 0 && !process_asked_to_stop();
}

static void read_more(lines *from) {
    from->end -= from->start;
    memmove(from->bytes, from->bytes + from->start, from->end);
    from->start = 0;
    ptrdiff_t count =
        process_read(from->file, from->bytes + from->end, sizeof from->bytes - from->end);
    from->failure = count < 0 ? errno : 0;
    from->ended = count <= 0;
    from->end += from->ended ? 0 : (size_t)count;
    if (from->skipping) {
        size_t rest = whole_line_length(from);
        from->start = rest ? rest : from->end;
        from->skipping = rest == 0;
    }
}

bool lines_take(lines *from) {
    while (needs_more(from))
        read_more(from);
    size_t whole = whole_line_length(from);
    from->line = from->bytes + from->start;
    from->length = whole ? whole : from->end - from->start;
    from->start += from->length;
    from->skipping = whole == 0;
    from->line_number++;
    return from->length > 0 && !from->failure && !process_asked_to_stop();
}

bool lines_is_ready(lines *from) {
    while (needs_more(from) && process_can_read(from->file))
        read_more(from);
    return !needs_more(from);
}

bool lines_check(const lines *from, karst_error *error) {
    return !from->failure || karst_fail(error, KARST_ERROR_IO, "cannot read %s: %s", from->name,
                                        strerror(from->failure));
}
