#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

bool karst_fail(karst_error *error, karst_error_code code, const char *format, ...) {
    karst_error failure = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(failure.message, sizeof failure.message, format, arguments);
    va_end(arguments);
    return fail_with(error, &failure);
}
