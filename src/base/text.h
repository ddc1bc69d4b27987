/* Letter case in names. The C library's follows the host's locale. */
#pragma once

#include <stdbool.h>

static inline char lower_case(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static inline bool same_in_any_case(const char *a, const char *b) {
    for (; lower_case(*a) == lower_case(*b); a++, b++)
        if (!*a)
            return true;
    return false;
}
