#include "karst/lookalike.h"

#include "common/numbers.h"

#include <string.h>

static const struct {
    char plain, bytes[4];
} LOOKALIKES[] = {
    {' ', "\u00a0"}, /* no-break */
    {' ', "\u2009"}, /* thin */
    {' ', "\u202f"}, /* narrow no-break */
    {' ', "\u3000"}, /* ideographic */
    {'"', "\u201c"},  {'"', "\u201d"},  {'"', "\u201e"}, {'\'', "\u2018"},
    {'\'', "\u2019"}, {'\'', "\u201a"}, {'-', "\u2013"}, {'-', "\u2212"},
};

karst_character karst_character_at(const char *text, size_t length) {
    for (size_t i = 0; (unsigned char)*text > 0x7f && i < LENGTH(LOOKALIKES); i++) {
        size_t size = strlen(LOOKALIKES[i].bytes);
        if (size <= length && memcmp(text, LOOKALIKES[i].bytes, size) == 0)
            return (karst_character){LOOKALIKES[i].plain, size};
    }
    return (karst_character){*text, 1};
}
