#include "command/reply.h"

#include "command/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void begin(karst_reply *reply, bool ok) {
    cJSON_Delete(reply->fields);
    reply->fields = cJSON_CreateObject();
    reply->text.count = 0;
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
    if (length >= 0 && LIST_RESERVE(reply->text, (size_t)length + 1)) {
        (void)vsnprintf(reply->text.items + reply->text.count, (size_t)length + 1, format, written);
        reply->text.count += (size_t)length;
    } else {
        reply->out_of_memory = true;
    }
    va_end(written);
    va_end(measured);
}

void reply_add(karst_reply *reply, const char *field, cJSON *item) {
    if (cJSON_AddItemToObject(reply->fields, field, item))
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

bool reply_finish(karst_reply *reply, const karst_error *failure, karst_answer *answer) {
    if (failure) {
        begin(reply, false);
        karst_reply_print(reply, "%s", failure->message);
        karst_reply_string(reply, "error", failure->message);
    }
    cJSON_free(reply->json);
    reply->json = cJSON_PrintUnformatted(reply->fields);
    if (reply->out_of_memory || !reply->json) {
        *answer = (karst_answer){"out of memory", "{\"ok\":false,\"error\":\"out of memory\"}"};
        return false;
    }
    *answer = (karst_answer){reply->text.count ? text_mend(reply->text.items) : "",
                             text_mend(reply->json)};
    return !failure;
}

void reply_free(karst_reply *reply) {
    free(reply->text.items);
    cJSON_Delete(reply->fields);
    cJSON_free(reply->json);
}
