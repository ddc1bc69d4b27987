#include "formats/spelling.h"

#include "base/words.h"

#include <stdlib.h>

/* Takes what follows an opening brace. */
static int spell_field(const char *field, unsigned bits, char *text, size_t room) {
    char *rest = NULL;
    unsigned mask = (unsigned)strtoul(field, &rest, 0);
    unsigned number = (bits & mask) >> __builtin_ctz(mask);
    if (*rest != ':')
        return snprintf(text, room, "%u", number);
    const char *end = strchr(rest, '}');
    word picked = word_at(rest + 1, number);
    picked = picked.text < end ? picked : first_word(rest + 1);
    return snprintf(text, room, "%.*s", (int)strcspn(picked.text, " }"), picked.text);
}

spelled spell(const char *pattern, unsigned bits) {
    spelled made = {""};
    for (size_t used = 0; *pattern && used < sizeof made.text - 1; pattern++) {
        if (*pattern == '{') {
            used +=
                (size_t)spell_field(pattern + 1, bits, made.text + used, sizeof made.text - used);
            pattern = strchr(pattern, '}');
        } else {
            made.text[used++] = *pattern;
        }
    }
    return made;
}
