/* The input is a .vox. */
#include "fuzz/importing.h"

/* Few, since every import compares each with its whole palette. */
static const karst_block_def COLORS[] = {
    {.name = "color[rgb=000000]"}, {.name = "color[rgb=ff0000]"}, {.name = "color[rgb=00ff00]"},
    {.name = "color[rgb=0000ff]"}, {.name = "color[rgb=ffffff]"},
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size > 0 && data[0] == 'V')
        try_import((import_trial){COLORS, LENGTH(COLORS), write_vox}, data, size);
    return 0;
}
