#include "base/mend.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The bytes in the well-formed character at `text`, or 0. */
static size_t character_length(const unsigned char *text) {
    static const uint32_t LEAST[] = {0, 0, 0x80, 0x800, 0x10000};
    if (*text < 0x80)
        return (*text >= ' ' && *text != 0x7f) || *text == '\n';
    size_t length = *text >= 0xf8   ? 0
                    : *text >= 0xf0 ? 4
                    : *text >= 0xe0 ? 3
                    : *text >= 0xc0 ? 2
                                    : 0;
    uint32_t code = *text & 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= LEAST[length] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

char *text_mend(char *text) {
    for (char *at = text; *at;) {
        size_t length = character_length((unsigned char *)at);
        if (length == 0)
            *at++ = '?';
        at += length;
    }
    return text;
}
