#include "app/ini_lines.h"

#include <ini.h>
#include <stdio.h>
#include <string.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

ini_line ini_start(const char *text) {
    size_t mark = strlen(BYTE_ORDER_MARK);
    return (ini_line){.next = strncmp(text, BYTE_ORDER_MARK, mark) == 0 ? text + mark : text};
}

static int take_entry(void *context, const char *section, const char *name, const char *value) {
    ini_line *line = context;
    if (*section) {
        line->heads_section = true;
        snprintf(line->section, sizeof line->section, "%s", section);
    } else if (*name) {
        snprintf(line->name, sizeof line->name, "%s", name);
        snprintf(line->value, sizeof line->value, "%s", value);
    }
    return true;
}

/* Given a whole file, inih would tell of only its first bad line, split long ones and take indented
 * ones for the rest of a value. It tells of a section only through an entry, so it gets one. */
bool ini_next(ini_line *line) {
    enum { LONGEST = INI_MAX_LINE - 4 };
    const char *text = line->next;
    if (!*text)
        return false;
    line->number++;
    line->text = text;
    line->length = (int)strcspn(text, "\r\n");
    const char *end = text + line->length;
    line->next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0');
    line->name[0] = '\0';
    line->heads_section = false;

    char alone[INI_MAX_LINE];
    bool is_header = text[strspn(text, " \t")] == '[';
    snprintf(alone, sizeof alone, "%.*s%s", line->length < LONGEST ? line->length : LONGEST, text,
             is_header ? "\n=" : "");
    line->malformed = ini_parse_string(alone, take_entry, line) != 0;
    return true;
}
