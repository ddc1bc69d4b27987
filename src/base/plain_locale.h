/* The "C" locale for one thread, whatever the host has chosen for its process. */
#pragma once

#include <locale.h>

typedef locale_t thread_locale;

/* NULL if there is no memory for it. */
static inline thread_locale plain_locale_create(void) {
    return newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

/* Takes NULL too. */
static inline void plain_locale_destroy(thread_locale plain) {
    if (plain)
        freelocale(plain);
}

/* Returns the one that the calling thread had. */
static inline thread_locale thread_locale_swap(thread_locale next) {
    return uselocale(next);
}
