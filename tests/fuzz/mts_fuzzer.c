/* The input is an .mts whose nodes are not packed yet. */
#include "fuzz/importing.h"

#include <zlib.h>

enum { BYTES_A_NODE = 4 };

/* The nodes are the end of the input, if it has room for as many as the header says. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    byte_reader header = {.at = data, .left = size};
    take_bytes(&header, sizeof "MTSM" - 1 + sizeof(uint16_t));
    size_t nodes = BYTES_A_NODE;
    for (int axis = 0; axis < 3; axis++)
        nodes *= take_big_endian(&header, 2);
    if (nodes > header.left)
        try_import(trial_of_builds(), data, size);
    else
        try_packed_import(trial_of_builds(), (byte_span){data, size - nodes},
                          (byte_span){data + size - nodes, nodes}, MAX_WBITS);
    return 0;
}
