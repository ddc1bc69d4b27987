/* NumPy's .npy files, which the benchmarks take as input. */
#ifndef APP_NPY_H
#define APP_NPY_H

#include "karst/base.h"

enum { NPY_BYTE_LIMIT = 1 << 30 };

/* Reads a three-dimensional array of uint8 in C order, of at most NPY_BYTE_LIMIT bytes. The result
 * is released with free(). */
uint8_t *npy_read_bytes(const char *path, int32_t shape[3], karst_error *error);

#endif
