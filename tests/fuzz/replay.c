/* Usage: TARGET_fuzzer FILE... Stands in for libFuzzer, and runs each input once. */
#include "fuzz/fuzz.h"

#include <limits.h>

/* Targets may change the current folder, so the paths must be absolute. */
int main(int count, char **paths) {
    expect(count > 1);
    for (int i = 1; i < count; i++) {
        byte_list input;
        expect_ok(file_read(NULL, paths[i], INT_MAX, &input, &error));
        LLVMFuzzerTestOneInput(input.items, input.count);
        karst_free(input.items);
    }
    return 0;
}
