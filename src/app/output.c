#include "app/output.h"

#include "common/failure.h"

#include <cJSON.h>
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void output_message(const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *at = line; *at; at++)
        if (iscntrl((unsigned char)*at))
            *at = ' ';
    fprintf(stderr, "karst: %s\n", line);
}

bool output_flush(karst_error *error) {
    if (fflush(stdout) != 0 || ferror(stdout))
        return karst_fail(error, KARST_ERROR_IO, "cannot write to standard output: %s",
                          strerror(errno));
    return true;
}

output_field output_text(const char *name, const char *text) {
    return (output_field){.name = name, .text = text};
}

output_field output_list(const char *name, const char *const *items, size_t count) {
    return (output_field){.name = name, .items = items, .item_count = count};
}

output_field output_integer(const char *name, int64_t value) {
    output_field field = {.name = name};
    snprintf(field.digits, sizeof field.digits, "%" PRId64, value);
    return field;
}

output_field output_number(const char *group, const char *name, double value, int decimals) {
    output_field field = {.group = group, .name = name, .digits = "null"};
    double scale = pow(10, decimals);
    if (isfinite(value))
        snprintf(field.digits, sizeof field.digits, "%.15g", round(value * scale) / scale);
    return field;
}

static bool add_list(cJSON *parent, const output_field *field) {
    cJSON *list = cJSON_AddArrayToObject(parent, field->name);
    for (size_t i = 0; list && i < field->item_count; i++)
        if (!cJSON_AddItemToArray(list, cJSON_CreateString(field->items[i])))
            return false;
    return list != NULL;
}

static bool add_field(cJSON *root, const output_field *field) {
    cJSON *parent = field->group ? cJSON_GetObjectItem(root, field->group) : root;
    if (!parent)
        parent = cJSON_AddObjectToObject(root, field->group);
    if (field->items)
        return add_list(parent, field);
    return field->text ? cJSON_AddStringToObject(parent, field->name, field->text)
                       : cJSON_AddRawToObject(parent, field->name, field->digits);
}

bool output_json(cJSON *root, bool whole, karst_error *error) {
    char *line = whole ? cJSON_PrintUnformatted(root) : NULL;
    cJSON_Delete(root);
    if (!line)
        return fail_memory(error);
    puts(line);
    cJSON_free(line);
    return true;
}

static bool print_json(const output_field *fields, size_t count, karst_error *error) {
    cJSON *root = cJSON_CreateObject();
    bool whole = cJSON_AddTrueToObject(root, "ok");
    for (size_t i = 0; whole && i < count; i++)
        whole = add_field(root, &fields[i]);
    return output_json(root, whole, error);
}

bool output_fields(const options *given, const output_field *fields, size_t count,
                   karst_error *error) {
    enum { VALUE_COLUMN = 22 };
    if (given->present & OPTION(JSON))
        return print_json(fields, count, error);
    for (const output_field *field = fields; field < fields + count; field++) {
        int width = field->group ? printf("%s.", field->group) : 0;
        printf("%-*s %s", VALUE_COLUMN - width, field->name,
               field->text ? field->text : field->digits);
        for (size_t i = 0; i < field->item_count; i++)
            printf("%s%s", i ? ", " : "", field->items[i]);
        puts(field->items && !field->item_count ? "none" : "");
    }
    return true;
}
