#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>

enum { LINE_LIMIT = 1024 };

void log_write(const karst_log *log, karst_log_level level, const char *format, ...) {
    if (!log->write)
        return;
    char line[LINE_LIMIT];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    log->write(log->context, level, line);
}
