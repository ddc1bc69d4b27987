/* The progress bar, on a standard error that is a file. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "app/progress.h"
#include "support/test.h"

/* What a hundred steps print, if the work began that long ago. */
static void print_steps(double seconds, char *printed, size_t size) {
    FILE *log = tmpfile();
    int usual = dup(STDERR_FILENO);
    assert_non_null(log);
    dup2(fileno(log), STDERR_FILENO);
    progress bar = progress_begin("Mapping");
    bar.start -= seconds;
    for (int step = 1; step <= 100; step++)
        progress_show(&bar, step / 100.0);
    progress_end(&bar);
    dup2(usual, STDERR_FILENO);
    close(usual);
    rewind(log);
    printed[fread(printed, 1, size - 1, log)] = '\0';
    fclose(log);
}

static void only_slow_work_shows_a_bar(void **state) {
    (void)state;
    char printed[1024];
    print_steps(-1000, printed, sizeof printed);
    assert_string_equal(printed, "");
    print_steps(1000, printed, sizeof printed);
    assert_non_null(strstr(printed, "40%\nMapping [###############               ]  50%\n"));
    assert_string_equal(strrchr(printed, '#'), "#] 100%\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_slow_work_shows_a_bar)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
