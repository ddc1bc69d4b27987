#include "app/npy.h"

#include "common/failure.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_LIMIT = 4096 };

static const struct {
    const char *name, *code;
    size_t size;
} TYPES[] = {[NPY_UINT8] = {"uint8", "u1'", 1}, [NPY_FLOAT32] = {"float32", "f4'", 4}};

typedef struct array_form {
    npy_type type;
    int dimensions;
    int32_t *shape;
    size_t count; /* of cells in the dimensions read so far */
} array_form;

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " ");
}

/* The header is a Python dictionary. Gives the text from a key's value on, or "". */
static const char *value_of(const char *header, const char *key) {
    const char *found = strstr(header, key);
    if (!found)
        return "";
    const char *colon = skip_spaces(found + strlen(key));
    return *colon == ':' ? skip_spaces(colon + 1) : "";
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool read_header(FILE *file, char header[HEADER_LIMIT], karst_error *error) {
    uint8_t start[8], size[4] = {0};
    if (fread(start, sizeof start, 1, file) != 1 || memcmp(start, "\x93NUMPY", 6) != 0)
        return ferror(file) ? karst_fail(error, KARST_ERROR_IO, "%s", strerror(errno))
                            : karst_fail(error, KARST_ERROR_CORRUPT,
                                         "it is not a .npy file; write one with numpy.save");
    uint8_t version = start[6];
    if (version < 1 || version > 3)
        return karst_fail(error, KARST_ERROR_CORRUPT,
                          "it has .npy version %d, and only 1 to 3 are known", version);
    bool whole = fread(size, version == 1 ? 2 : 4, 1, file) == 1;
    size_t length = size[0] | (size_t)size[1] << 8 | (size_t)size[2] << 16 | (size_t)size[3] << 24;
    if (!whole || length >= HEADER_LIMIT || fread(header, 1, length, file) != length)
        return karst_fail(error, KARST_ERROR_CORRUPT, "its header is damaged; save it again");
    header[length] = '\0';
    return true;
}

static bool parse_shape(const char *text, array_form *form, karst_error *error) {
    long long limit = NPY_BYTE_LIMIT / (long long)TYPES[form->type].size;
    int axis = 0;
    for (char separator = '('; axis < form->dimensions && *text == separator;
         separator = ',', axis++) {
        char *end = NULL;
        long long side = strtoll(text + 1, &end, 10);
        if (side < 1)
            break;
        if (side > limit / (long long)form->count)
            return karst_fail(error, KARST_ERROR_INVALID,
                              "it has more than %lld cells; use a smaller array", limit);
        form->count *= (size_t)side;
        form->shape[axis] = (int32_t)side;
        text = skip_spaces(end);
    }
    if (*text == ',')
        text = skip_spaces(text + 1);
    return (axis == form->dimensions && *text == ')') ||
           karst_fail(error, KARST_ERROR_INVALID,
                      "its array must have %d dimensions, none of them empty", form->dimensions);
}

/* Byte order matters only to types of several bytes. */
static bool describes(const char *text, npy_type type) {
    bool ordered = starts_with(text, "'<") ||
                   (TYPES[type].size == 1 && (starts_with(text, "'|") || starts_with(text, "'>")));
    return ordered && starts_with(text + 2, TYPES[type].code);
}

static bool parse_header(const char *header, array_form *form, karst_error *error) {
    const char *name = TYPES[form->type].name;
    if (!describes(value_of(header, "'descr'"), form->type))
        return karst_fail(error, KARST_ERROR_INVALID,
                          "its cells are not %s; convert them with astype('%s')", name, name);
    if (!starts_with(value_of(header, "'fortran_order'"), "False"))
        return karst_fail(error, KARST_ERROR_INVALID,
                          "it is not in C order; convert it with numpy.ascontiguousarray");
    return parse_shape(value_of(header, "'shape'"), form, error);
}

static void *read_array(FILE *file, array_form form, karst_error *error) {
    char header[HEADER_LIMIT] = "";
    if (!read_header(file, header, error) || !parse_header(header, &form, error))
        return NULL;
    size_t count = form.count, size = TYPES[form.type].size;
    void *bytes = malloc(count * size);
    if (!bytes)
        fail_memory(error);
    else if (fread(bytes, size, count, file) != count || fgetc(file) != EOF)
        karst_fail(error, KARST_ERROR_CORRUPT,
                   "it does not hold the %zu cells that its header promises; save it again", count);
    else
        return bytes;
    free(bytes);
    return NULL;
}

void *npy_read(const char *path, npy_type type, int dimensions, int32_t *shape,
               karst_error *error) {
    karst_error cause = {0};
    void *bytes = NULL;
    FILE *file = fopen(path, "rb");
    if (file) {
        bytes = read_array(file, (array_form){type, dimensions, shape, 1}, &cause);
        (void)fclose(file);
    } else {
        karst_fail(&cause, errno == ENOENT ? KARST_ERROR_NOT_FOUND : KARST_ERROR_IO, "%s",
                   strerror(errno));
    }
    if (!bytes)
        karst_fail(error, cause.code, "cannot read %s: %s", path, cause.message);
    return bytes;
}
