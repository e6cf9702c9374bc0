#include "support/support.h"

#include "data/catalog_filter.h"

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

static void set(Catalog *catalog, const char *item, const char *name, const char *const *texts)
{
    assert_true(catalog_set(catalog, catalog_add_item(catalog, item),
                            catalog_add_attribute(catalog, name), texts, NULL));
}

static Catalog *small_shop(void)
{
    Catalog *catalog = catalog_new();
    set(catalog, "a", "Category", LIST("Cables"));
    set(catalog, "a", "price", LIST("9.50"));
    set(catalog, "a", "tags", LIST("red", "sale"));
    set(catalog, "a", "code", LIST("007"));
    set(catalog, "b", "Category", LIST("Tuners"));
    set(catalog, "b", "price", LIST("$1,299.00"));
    set(catalog, "b", "code", LIST("7"));
    set(catalog, "c", "Category", LIST("Picks"));
    set(catalog, "c", "price", LIST("1.049,99 €"));
    set(catalog, "c", "tags", LIST("red"));
    set(catalog, "c", "code", LIST("7b"));
    set(catalog, "d", "price", LIST("on request"));
    return catalog;
}

/* The item "e" is not in the catalog. */
static void assert_passes(const char *const *conditions, const char *wanted)
{
    g_autoptr(Catalog) catalog = small_shop();
    g_autoptr(fire_error) err = NULL;
    g_autoptr(CatalogFilter) filter = catalog_filter_new(catalog, conditions, &err);
    assert_ok(err);
    g_autoptr(GString) passed = g_string_new(NULL);
    for (char id[] = "a"; id[0] <= 'e'; id[0]++)
        g_string_append(passed, catalog_filter_passes(filter, id) ? id : "");
    assert_string_equal(passed->str, wanted);

    g_autoptr(GPtrArray) listed = catalog_filter_list(filter, 2);
    assert_int_equal(!listed, strlen(wanted) > 2 || strchr(wanted, 'e'));
    assert_true(!listed || listed->len == strlen(wanted));
    for (size_t i = 0; listed && i < listed->len; i++)
        assert_int_equal(*(char *)listed->pdata[i], wanted[i]);
}

static void assert_refused(const char *condition, const char *words)
{
    g_autoptr(Catalog) catalog = small_shop();
    g_autoptr(fire_error) err = NULL;
    assert_null(catalog_filter_new(catalog, LIST(condition), &err));
    assert_failure(err, FIRE_BAD_INPUT, words);
}

TEST(words_match_whatever_their_case_and_any_member_of_a_list_counts)
{
    assert_passes(LIST(NULL), "abcde");
    assert_passes(LIST("category = cables"), "a");
    assert_passes(LIST("category!=cables"), "bcde");
    assert_passes(LIST("tags=red"), "ac");
    assert_passes(LIST("tags=red", "tags!=sale"), "c");
    assert_passes(LIST("category=cables", "category=picks"), "ac");
}

TEST(prices_compare_as_numbers_however_they_are_written)
{
    assert_passes(LIST("price<50"), "a");
    assert_passes(LIST("price>=1049.99"), "bc");
    assert_passes(LIST("price>10", "price<=$1,100"), "c");
    assert_passes(LIST("price=9.5"), "a");
    assert_passes(LIST("price=1299"), "b");
    assert_passes(LIST("code=7"), "b");
    assert_passes(LIST("code=007"), "a");
}

TEST(a_bad_condition_says_what_was_expected)
{
    assert_refused("price", "a shell needs quotes");
    assert_refused("price=", "expected a value after =");
    assert_refused("price=>5", "expected a value after =");
    assert_refused("price<cheap", "filter \"price<cheap\": expected a number after <");
    assert_refused("category>3", "needs numbers, but the catalog has values like \"Picks\"");
    assert_refused("colour=red", "no attribute \"colour\"; it has name, description, Category");
}

TEST(an_items_text_has_its_words_and_no_numbers_or_codes)
{
    g_autoptr(Catalog) catalog = small_shop();
    set(catalog, "a", "name", LIST("XLR2"));
    set(catalog, "a", "tags", LIST("braided"));

    g_autofree char *text = catalog_item_text(catalog, 0);

    assert_string_equal(text, "Cables\nXLR2\nbraided");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_match_whatever_their_case_and_any_member_of_a_list_counts),
        cmocka_unit_test(prices_compare_as_numbers_however_they_are_written),
        cmocka_unit_test(a_bad_condition_says_what_was_expected),
        cmocka_unit_test(an_items_text_has_its_words_and_no_numbers_or_codes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
