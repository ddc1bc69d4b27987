/* NumPy's .npy files, which the benchmarks take as input. */
#pragma once

#include "karst/base.h"

enum { NPY_BYTE_LIMIT = 1 << 30 };

typedef enum npy_type { NPY_UINT8, NPY_FLOAT32 } npy_type;

/* Reads an array in C order, of at most NPY_BYTE_LIMIT bytes, and the length of each of its
 * dimensions. The result is released with free(). */
void *npy_read(const char *path, npy_type type, int dimensions, int32_t *shape, karst_error *error);
