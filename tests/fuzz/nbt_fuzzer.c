/* The input is a .schem, .schematic, .litematic or structure .nbt, before its gzip. */
#include "fuzz/importing.h"

#include <zlib.h>

enum { GZIP = MAX_WBITS + 16, PACKING_ODDS = 4 };

/* Files are read either way, and are quicker plain. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size % PACKING_ODDS == 0)
        try_packed_import(trial_of_builds(), (byte_span){data, 0}, (byte_span){data, size}, GZIP);
    else
        try_import(trial_of_builds(), data, size);
    return 0;
}
