/* fire_query, as a C program sees it. */
#include "base/handles.h"
#include "support/support.h"

static fire_project *project;
static char *reviews;

static fire_result *answer(fire_project *asked, const char *name, const char *json)
{
    g_autoptr(fire_error) err = NULL;
    fire_result *result = fire_query(asked, name, json, &err);
    assert_ok(err);
    return result;
}

static int fit_once(void **state G_GNUC_UNUSED)
{
    g_autofree char *path = scratch_path("shop.fire");
    reviews = scratch_path("reviews.csv");
    g_autofree char *make = g_strdup_printf("{\"output\": \"%s\"}", reviews);
    g_autofree char *fit =
        g_strdup_printf("{\"files\": \"%s\", \"output\": \"%s\", \"rounds\": 2}", reviews, path);
    fire_result_free(answer(NULL, "synthetic", make));
    fire_result_free(answer(NULL, "fit", fit));
    project = fire_open(path, NULL, NULL);
    return 0;
}

TEST(a_question_gives_what_the_call_of_its_name_gives)
{
    g_autoptr(fire_options) options = options_of("what-if", "breakfast=bad", NULL);
    g_autoptr(fire_result) called = fire_explain(project, "u1", "h1", options, NULL);
    g_autoptr(fire_result) asked = answer(
        project, "explain", "{\"user\": \"u1\", \"item\": \"h1\", \"what_if\": \"breakfast=bad\"}");
    assert_string_equal(fire_result_get_json(asked), fire_result_get_json(called));
}

TEST(a_question_that_needs_no_project_takes_none)
{
    g_autofree char *json = g_strdup_printf("{\"files\": [\"%s\"]}", reviews);
    g_autoptr(fire_result) report = answer(NULL, "inspect", json);
    g_autoptr(fire_result) held = answer(project, "project", NULL);
    assert_near(fire_result_get_number(report, "/reviews"),
                fire_result_get_number(held, "/reviews"), 0);
}

TEST(what_a_question_does_not_use_is_refused_though_the_released_calls_ignore_it)
{
    const char *cases[][3] = {
        {"explain", "{\"item\": \"h1\", \"count\": 3}", "\"explain\" does not use \"count\""},
        {"explain", "{\"item\": \"h1\", \"encoder\": \"x\"}", "give it to fire_open"},
        {"explain", "{\"item\": [\"h1\"]}", "item is an array, expected text"},
        {"recommend", "{\"count\": 0}", "--count is \"0\", expected"},
        {"recommend", "{\"json\": true}", "does not use \"json\""},
        {"recommend", "[]", "not a JSON object"},
        {"item", "{}", "the item is missing"},
        {"correct", "{\"action\": \"burn\", \"aspect\": 0}", "expected the action"},
        {"divine", NULL, "there is no question \"divine\", expected one of add,"},
    };
    for (size_t c = 0; c < G_N_ELEMENTS(cases); c++) {
        g_autoptr(fire_error) err = NULL;
        assert_null(fire_query(project, cases[c][0], cases[c][1], &err));
        assert_failure(err, FIRE_BAD_INPUT, cases[c][2]);
    }
    g_autoptr(fire_error) err = NULL;
    assert_null(fire_query(NULL, "aspects", NULL, &err));
    assert_failure(err, FIRE_BAD_INPUT, "needs an open project");

    g_autoptr(fire_options) options = options_of("count", "3", NULL);
    g_autoptr(fire_result) explanation = fire_explain(project, NULL, "h1", options, NULL);
    assert_non_null(explanation);
}

TEST(an_empty_id_does_not_widen_an_erasure)
{
    assert_null(fire_query(project, "erase", "{\"user\": \"\", \"item\": \"h1\"}", NULL));
    assert_null(fire_query(project, "erase", "{\"user\": \"u1\", \"item\": \"\"}", NULL));
    fire_result_free(answer(project, "item", "{\"item\": \"h1\"}"));
    fire_result_free(answer(project, "user", "{\"user\": \"u1\"}"));
}

static bool take_two(void *rows, const char *json)
{
    g_ptr_array_add(rows, g_strdup(json));
    return ((GPtrArray *)rows)->len < 2;
}

TEST(rows_are_handed_over_until_the_caller_stops_and_are_else_collected)
{
    g_autofree char *file = scratch_file("pairs.csv", "user,item\nu1,h1\nu2,h2\nu3,h3\n");
    g_autofree char *json = g_strdup_printf("{\"file\": \"%s\"}", file);
    g_autoptr(fire_result) all = answer(project, "pairs", json);
    assert_string_equal(fire_result_get_text(all, "/2/item"), "h3");

    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(fire_options) options = fire_options_new();
    g_autoptr(fire_error) err = NULL;
    fire_options_set_rows(options, take_two, rows);
    assert_null(fire_query_with(project, "pairs", json, options, &err));
    assert_failure(err, FIRE_CANCELLED, "stopped");
    assert_int_equal(rows->len, 2);
    assert_non_null(strstr(fire_result_get_json(all), rows->pdata[1]));
}

TEST(the_version_macros_agree)
{
    assert_string_equal(fire_version(),
                        G_STRINGIFY(FIRE_VERSION_MAJOR) "." G_STRINGIFY(
                            FIRE_VERSION_MINOR) "." G_STRINGIFY(FIRE_VERSION_PATCH));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_question_gives_what_the_call_of_its_name_gives),
        cmocka_unit_test(a_question_that_needs_no_project_takes_none),
        cmocka_unit_test(
            what_a_question_does_not_use_is_refused_though_the_released_calls_ignore_it),
        cmocka_unit_test(an_empty_id_does_not_widen_an_erasure),
        cmocka_unit_test(rows_are_handed_over_until_the_caller_stops_and_are_else_collected),
        cmocka_unit_test(the_version_macros_agree),
    };
    int failures = cmocka_run_group_tests(tests, fit_once, NULL);
    fire_close(project);
    g_free(reviews);
    return failures;
}
