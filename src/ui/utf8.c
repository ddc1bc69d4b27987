#include "ui/utf8.h"

#include <fontconfig/fontconfig.h>
#include <fribidi.h>
#include <stdlib.h>
#include <string.h>

uint32_t utf8_next(const char *bytes, size_t length, size_t *at) {
    enum { LONGEST = 4, LAST_CHARACTER = 0x10ffff };
    FcChar32 character = 0;
    size_t left = length - *at;
    int taken = FcUtf8ToUcs4((const FcChar8 *)bytes + *at, &character,
                             left < LONGEST ? (int)left : LONGEST);
    bool valid = taken > 0 && character <= LAST_CHARACTER;
    *at += valid ? (size_t)taken : 1;
    return valid ? character : REPLACEMENT_CHARACTER;
}

bool utf8_is_mark(uint32_t character) {
    return fribidi_get_bidi_type(character) == FRIBIDI_TYPE_NSM;
}

bool utf8_is_control(uint32_t character) {
    return character < ' ' || (character >= 0x7f && character < 0xa0);
}

/* Fontconfig folds the case of every script, whatever the locale. */
bool utf8_contains(const char *whole, const char *part, size_t length) {
    char *cut = strndup(part, length);
    FcChar8 *needle = cut ? FcStrDowncase((const FcChar8 *)cut) : NULL;
    FcChar8 *haystack = FcStrDowncase((const FcChar8 *)whole);
    bool found = needle && haystack && strstr((const char *)haystack, (const char *)needle);
    free(haystack);
    free(needle);
    free(cut);
    return found;
}
