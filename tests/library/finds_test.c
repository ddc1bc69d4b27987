/* What the targets in tests/fuzz have found. */
#include "support/test.h"

static void a_message_is_one_line_of_utf8_whatever_it_quotes(void **state) {
    (void)state;
    karst_error error;
    karst_fail(&error, KARST_ERROR_CORRUPT, "%s, %.3s, %s", "Zoë", "Zoë", "a\nb\xa0\x1b");
    assert_string_equal(error.message, "Zoë, Zo?, a b??");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_is_one_line_of_utf8_whatever_it_quotes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
