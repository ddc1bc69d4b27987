#pragma once

#include "karst/base.h"

void log_write(const karst_log *log, karst_log_level level, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
