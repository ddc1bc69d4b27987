#include "app/npy.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_LIMIT = 4096 };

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

static bool parse_shape(const char *text, int32_t shape[3], karst_error *error) {
    long long bytes = 1;
    int axis = 0;
    for (char separator = '('; axis < 3 && *text == separator; separator = ',', axis++) {
        char *end = NULL;
        long long side = strtoll(text + 1, &end, 10);
        if (side < 1)
            break;
        if (side > NPY_BYTE_LIMIT / bytes)
            return karst_fail(error, KARST_ERROR_INVALID,
                              "it has more than %d cells; use a smaller array", NPY_BYTE_LIMIT);
        bytes *= side;
        shape[axis] = (int32_t)side;
        text = skip_spaces(end);
    }
    if (*text == ',')
        text = skip_spaces(text + 1);
    return (axis == 3 && *text == ')') ||
           karst_fail(error, KARST_ERROR_INVALID,
                      "its array must have three dimensions, none of them empty");
}

static bool parse_header(const char *header, int32_t shape[3], karst_error *error) {
    const char *type = value_of(header, "'descr'");
    if (!starts_with(type, "'|u1'") && !starts_with(type, "'<u1'") && !starts_with(type, "'>u1'"))
        return karst_fail(error, KARST_ERROR_INVALID,
                          "its cells are not uint8; convert them with astype('uint8')");
    if (!starts_with(value_of(header, "'fortran_order'"), "False"))
        return karst_fail(error, KARST_ERROR_INVALID,
                          "it is not in C order; convert it with numpy.ascontiguousarray");
    return parse_shape(value_of(header, "'shape'"), shape, error);
}

static uint8_t *read_array(FILE *file, int32_t shape[3], karst_error *error) {
    char header[HEADER_LIMIT] = "";
    if (!read_header(file, header, error) || !parse_header(header, shape, error))
        return NULL;
    size_t count = (size_t)shape[0] * (size_t)shape[1] * (size_t)shape[2];
    uint8_t *bytes = malloc(count);
    if (!bytes)
        karst_fail(error, KARST_ERROR_MEMORY, "out of memory");
    else if (fread(bytes, 1, count, file) != count || fgetc(file) != EOF)
        karst_fail(error, KARST_ERROR_CORRUPT,
                   "it does not hold the %zu cells that its header promises; save it again", count);
    else
        return bytes;
    free(bytes);
    return NULL;
}

uint8_t *npy_read_bytes(const char *path, int32_t shape[3], karst_error *error) {
    karst_error cause = {0};
    uint8_t *bytes = NULL;
    FILE *file = fopen(path, "rb");
    if (file) {
        bytes = read_array(file, shape, &cause);
        (void)fclose(file);
    } else {
        karst_fail(&cause, errno == ENOENT ? KARST_ERROR_NOT_FOUND : KARST_ERROR_IO, "%s",
                   strerror(errno));
    }
    if (!bytes)
        karst_fail(error, cause.code, "cannot read %s: %s", path, cause.message);
    return bytes;
}
