/* The command line, parsed. What the user left out is zero unless it says otherwise. */
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include "karst/base.h"

enum { OPERAND_LIMIT = 2, PACK_LIMIT = 16 };

typedef struct options {
    const char *operands[OPERAND_LIMIT]; /* what follows the subcommand or the benchmark's name */
    bool json;
    bool keep_going;
    int threads;
    karst_simd simd; /* one that this CPU has */
    const char *seed;
    const char *terrain;
    const char *packs[PACK_LIMIT];
    size_t pack_count;
} options;

#endif
