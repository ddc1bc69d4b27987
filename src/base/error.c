#include "base/error.h"

#include "base/mend.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool karst_fail(karst_error *error, karst_error_code code, const char *format, ...) {
    karst_error failure = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(failure.message, sizeof failure.message, format, arguments);
    va_end(arguments);
    /* Messages quote files and people, and a quotation may be cut in the middle of a letter. */
    for (char *gap = failure.message; (gap = strpbrk(gap, "\n\t"));)
        *gap = ' ';
    text_mend(failure.message);
    return fail_with(error, &failure);
}
