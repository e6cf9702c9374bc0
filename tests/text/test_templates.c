#include "support/support.h"
#include "text/templates.h"

/* Everything that the rule "start" says over many seeds, sorted, and joined by "/". */
static void assert_says(const char *rules, const char *facts_text, const char *expected)
{
    g_autoptr(Templates) templates = templates_new(rules);
    g_autoptr(json_t) json = json_loads(facts_text, 0, NULL);
    g_autoptr(Facts) facts = facts_from_json(json);
    g_autoptr(GHashTable) heard = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint64_t seed = 0; seed < 200; seed++) {
        g_autoptr(GString) out = g_string_new(NULL);
        if (templates_say(templates, "start", facts, &(Random){seed}, out))
            g_hash_table_add(heard, g_strdup(out->str));
        else
            assert_int_equal(out->len, 0);
    }
    g_autoptr(GPtrArray) sayings = g_hash_table_get_keys_as_ptr_array(heard);
    g_ptr_array_sort_values(sayings, (GCompareFunc)strcmp);
    g_ptr_array_add(sayings, NULL);
    g_autofree char *joined = g_strjoinv("/", (char **)sayings->pdata);
    assert_string_equal(joined, expected);
}

TEST(every_line_choice_and_listed_fact_can_be_said)
{
    assert_says("# Not said.\n[start]\na<b|<c|d>|>\n\n{list}", "{\"list\": [\"x\", \"y\"]}",
                "a/ab/ac/ad/x/y");
}

TEST(a_line_that_needs_a_missing_fact_is_never_said)
{
    const char *rules = "[start]\nhello {name}\n{?late}night\n{!late}day";
    assert_says(rules, "{\"name\": null, \"late\": false}", "day");
    assert_says(rules, "{\"name\": \"Ada\", \"late\": true}", "hello Ada/night");
    assert_says("[start]\nhello {name}", "{}", "");
}

TEST(later_lines_wait_until_all_earlier_ones_fail)
{
    const char *rules = "[start]\n{name}\n--\nsomebody";
    assert_says(rules, "{\"name\": \"Ada\"}", "Ada");
    assert_says(rules, "{}", "somebody");
}

TEST(inner_facts_hide_outer_ones_even_when_null)
{
    const char *rules = "[start]\n{both inner}\n[both]\n{a}{b}\n{c}";
    assert_says(
        rules, "{\"a\": \"1\", \"b\": \"2\", \"c\": \"3\", \"inner\": {\"a\": \"4\", \"c\": null}}",
        "42");
    assert_says(rules, "{\"c\": \"3\"}", "");
}

TEST(a_fact_is_never_read_as_a_rule)
{
    assert_says("[start]\n{name}", "{\"name\": \"<a|b> {start}\"}", "<a|b> {start}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_line_choice_and_listed_fact_can_be_said),
        cmocka_unit_test(a_line_that_needs_a_missing_fact_is_never_said),
        cmocka_unit_test(later_lines_wait_until_all_earlier_ones_fail),
        cmocka_unit_test(inner_facts_hide_outer_ones_even_when_null),
        cmocka_unit_test(a_fact_is_never_read_as_a_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
