#pragma once

#include "base/memory.h"
#include "karst/command.h"

/* Where the latest karst_advice lives. All zero is empty. */
typedef struct advice_store {
    LIST(char *) texts;
    LIST(karst_completion) completions;
    LIST(karst_form_hint) forms;
    karst_error mistake;
} advice_store;

void advice_clear(advice_store *store);
