#include "support/support.h"

#include "base/json.h"

TEST(a_line_is_what_jansson_would_print)
{
    static const char *const texts[] = {
        "null",
        "[]",
        "{}",
        "[0, 7, 10, 9223372036854775807, -9223372036854775808, true, false, null]",
        "[0.1, 3.0, -0.0, 1e-7, 1e300, 123456789012.5, 0.3333333333333333]",
        "{\"b\": {\"\": [[], {}]}, \"a\\n\\\"\": \"\", \"é\": \"a/b \\u007f \\u2028 😀\"}",
        "[\"back\\\\slash\", \"quo\\\"te\", \"\\u0001\\t\", \"\\u001f\", \"a\\u0000b\"]",
    };
    for (size_t t = 0; t < G_N_ELEMENTS(texts); t++) {
        g_autoptr(json_t) value = json_loads(texts[t], JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
        assert_non_null(value);
        g_autofree char *wanted = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
        g_autofree char *line = json_to_line(value);
        assert_string_equal(line, wanted);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_line_is_what_jansson_would_print)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
