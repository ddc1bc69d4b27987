/* A command's answer while it is being put together. All zero is empty. */
#pragma once

#include "base/memory.h"
#include "karst/command.h"

#include <cJSON.h>

struct karst_reply {
    LIST(char) text; /* ends in a zero byte, which is not counted */
    cJSON *fields;
    LIST(cJSON *) open; /* the arrays and objects that have not ended, outermost first */
    char *json;
    bool out_of_memory;
    const karst_allocator *heap;
};

void reply_begin(karst_reply *reply);
/* Takes over the item, which is NULL if memory ran out. */
void reply_add(karst_reply *reply, const char *field, cJSON *item);
/* Gives the answer, or the failure if there is one, and tells whether it is a success. */
bool reply_finish(karst_reply *reply, const karst_error *failure, karst_answer *answer);
void reply_free(karst_reply *reply);
