#include "support/support.h"

#include "base/json_writer.h"
#include "base/random.h"

#include <math.h>

static void check_line(json_t *value)
{
    g_autofree char *wanted = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
    g_autofree char *line = json_to_line(value);
    assert_string_equal(line, wanted);
    json_decref(value);
}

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
    for (size_t t = 0; t < G_N_ELEMENTS(texts); t++)
        check_line(json_loads(texts[t], JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL));
}

TEST(so_is_any_number_even_beside_a_tie_or_a_power_of_ten)
{
    Random random = {1};
    for (int n = 0; n < 20000; n++) {
        double power = pow(10, (double)random_below(&random, 18) - 7),
               share = random_uniform(&random);
        double nudge = 1 + (share - 0.5) * pow(10, -(double)random_below(&random, 17));
        check_line(json_real(-share * power));
        check_line(json_real(round(share * 1e3) * power));
        check_line(json_real(nudge * power));
        check_line(json_real((round(share * 1e9) + 0.5) / 1e9 * power * nudge));
    }
}

TEST(and_a_text_with_an_odd_character_at_any_place)
{
    static const char *const odd[] = {"\"", "\\", "\n", "\x1f", "é"};
    for (int before = 0; before < 40; before++)
        for (int after = 0; after < 20; after++)
            for (size_t o = 0; o < G_N_ELEMENTS(odd); o++)
                check_line(json_sprintf("%*s%s%*s", before, "", odd[o], after, ""));
}

static void write_sample(JsonWriter *json)
{
    json_begin_object(json, NULL);
    json_begin_array(json, "a");
    json_begin_object(json, NULL);
    json_end_object(json);
    json_write_count(json, NULL, 7);
    json_write_flag(json, NULL, true);
    json_end_array(json);
    json_write_text(json, "text", "a\"b");
    json_write_text(json, "none", NULL);
    json_write_text(json, "cut", "caf\xc3");
    json_write_real(json, "real", 0.25);
    json_write_real(json, "nan", NAN);
    json_end_object(json);
}

TEST(a_writer_gives_the_same_as_text_and_as_values)
{
    g_autoptr(GString) line = g_string_new(NULL);
    JsonWriter as_text = {line}, as_values = {0};
    write_sample(&as_text);
    write_sample(&as_values);
    g_autofree char *printed = json_to_line(as_values.value);
    json_decref(as_values.value);

    assert_string_equal(line->str, "{\"a\": [{}, 7, true], \"text\": \"a\\\"b\", \"none\": null, "
                                   "\"cut\": null, \"real\": 0.25, \"nan\": null}");
    assert_string_equal(printed, line->str);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_is_what_jansson_would_print),
        cmocka_unit_test(so_is_any_number_even_beside_a_tie_or_a_power_of_ten),
        cmocka_unit_test(and_a_text_with_an_odd_character_at_any_place),
        cmocka_unit_test(a_writer_gives_the_same_as_text_and_as_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
