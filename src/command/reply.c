#include "command/reply.h"

#include "base/memory.h"
#include "base/mend.h"

#include <stdarg.h>
#include <stdio.h>

/* For when there is no memory for an answer. A command that was done must not seem to have failed.
 */
static const karst_answer UNTOLD_FAILURE = {.text = "out of memory",
                                            .json = "{\"ok\":false,\"error\":\"out of memory\"}"};
static const karst_answer UNTOLD_SUCCESS = {.text = "done, but there was no memory for the answer",
                                            .json = "{\"ok\":true,\"answer_lost\":true}"};

static void begin(karst_reply *reply, bool ok) {
    cJSON_Delete(reply->fields);
    reply->fields = cJSON_CreateObject();
    reply->text.count = reply->open.count = 0;
    reply->out_of_memory = false;
    karst_reply_bool(reply, "ok", ok);
}

void reply_begin(karst_reply *reply) {
    begin(reply, true);
}

void karst_reply_print(karst_reply *reply, const char *format, ...) {
    va_list measured, written;
    va_start(measured, format);
    va_copy(written, measured);
    int length = vsnprintf(NULL, 0, format, measured);
    if (length >= 0 && LIST_RESERVE(reply->heap, reply->text, (size_t)length + 1)) {
        (void)vsnprintf(reply->text.items + reply->text.count, (size_t)length + 1, format, written);
        reply->text.count += (size_t)length;
    } else {
        reply->out_of_memory = true;
    }
    va_end(written);
    va_end(measured);
}

void reply_add(karst_reply *reply, const char *field, cJSON *item) {
    cJSON *within = reply->open.count ? reply->open.items[reply->open.count - 1] : reply->fields;
    if (cJSON_IsArray(within) ? cJSON_AddItemToArray(within, item)
                              : cJSON_AddItemToObject(within, field ? field : "", item))
        return;
    cJSON_Delete(item);
    reply->out_of_memory = true;
}

void karst_reply_number(karst_reply *reply, const char *field, double value) {
    reply_add(reply, field, cJSON_CreateNumber(value));
}

void karst_reply_bool(karst_reply *reply, const char *field, bool value) {
    reply_add(reply, field, cJSON_CreateBool(value));
}

void karst_reply_string(karst_reply *reply, const char *field, const char *value) {
    reply_add(reply, field, cJSON_CreateString(value));
}

static void open_item(karst_reply *reply, const char *field, cJSON *item) {
    reply_add(reply, field, item);
    if (!reply->out_of_memory && !LIST_PUSH(reply->heap, reply->open, item))
        reply->out_of_memory = true;
}

void karst_reply_begin_array(karst_reply *reply, const char *field) {
    open_item(reply, field, cJSON_CreateArray());
}

void karst_reply_begin_object(karst_reply *reply, const char *field) {
    open_item(reply, field, cJSON_CreateObject());
}

void karst_reply_end(karst_reply *reply) {
    reply->open.count -= reply->open.count > 0;
}

bool reply_finish(karst_reply *reply, const karst_error *failure, karst_answer *answer) {
    if (failure) {
        begin(reply, false);
        karst_reply_print(reply, "%s", failure->message);
        karst_reply_string(reply, "error", failure->message);
    }
    cJSON_free(reply->json);
    reply->json = cJSON_PrintUnformatted(reply->fields);
    if (reply->out_of_memory || !reply->json) {
        *answer = failure ? UNTOLD_FAILURE : UNTOLD_SUCCESS;
        return !failure;
    }
    *answer = (karst_answer){.text = reply->text.count ? text_mend(reply->text.items) : "",
                             .json = text_mend(reply->json)};
    return !failure;
}

void reply_free(karst_reply *reply) {
    karst_free(reply->text.items);
    karst_free(reply->open.items);
    cJSON_Delete(reply->fields);
    cJSON_free(reply->json);
}
