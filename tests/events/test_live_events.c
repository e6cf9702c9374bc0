/* Events and the catalog in an open project: during a fit, and in a search. */
#include "support/support.h"

#include "base/random.h"
#include "project/view.h"

enum { SECRETS = 30 };

static json_t *ask(fire_project *project, const char *question, json_t *arguments)
{
    g_autofree char *line = json_to_line(arguments);
    json_decref(arguments);
    g_autoptr(fire_error) err = NULL;
    g_autoptr(fire_result) result = fire_query(project, question, line, &err);
    assert_ok(err);
    return json_loads(fire_result_get_json(result), 0, NULL);
}

static void tell(fire_project *project, const char *question, json_t *arguments)
{
    json_decref(ask(project, question, arguments));
}

/* Each secret person bought "x", and each secret item is in the catalog. */
static void fit_secrets(const char *path, fire_progress_fn *progress, void *data)
{
    g_autoptr(GString) events = g_string_new("user,item\nu1,x\n");
    g_autoptr(GString) catalog = g_string_new("item,stock\nx,1\n");
    for (int s = 1; s <= SECRETS; s++) {
        g_string_append_printf(events, "secret-person-%d-,x\n", s);
        g_string_append_printf(catalog, "secret-item-%d-,1\n", s);
    }
    g_autofree char *events_file = scratch_file("events.csv", events->str);
    g_autofree char *catalog_file = scratch_file("catalog.csv", catalog->str);
    g_autoptr(fire_options) options =
        options_of("events", events_file, "catalog", catalog_file, NULL);
    fire_options_set_progress(options, progress, data);
    g_autoptr(fire_error) err = NULL;
    fire_result_free(fire_fit(path, NULL, options, &err));
    assert_ok(err);
}

typedef struct {
    fire_project *project;
    StringTable *stages;
} ChangeDuringFit;

static bool change_during_fit(void *data, const char *stage, size_t done G_GNUC_UNUSED,
                              size_t total G_GNUC_UNUSED, const char *note G_GNUC_UNUSED)
{
    ChangeDuringFit *change = data;
    if (!stage || string_table_find(change->stages, stage) != NO_STRING)
        return true;
    unsigned turn = string_table_add(change->stages, stage) + 1;
    tell(change->project, "erase",
         json_pack("{so}", "user", json_sprintf("secret-person-%u-", turn)));
    tell(change->project, "erase",
         json_pack("{so}", "item", json_sprintf("secret-item-%u-", turn)));
    tell(change->project, "add",
         json_pack("{s[{so ss}] s[{ss si}]}", "events", "user", json_sprintf("newcomer %u", turn),
                   "item", "y", "catalog", "item", "x", "stock", 100 + turn));
    return true;
}

static bool file_holds(const char *path, const char *kind, size_t number)
{
    g_autofree char *secret = g_strdup_printf("secret-%s-%zu-", kind, number);
    bool found = false;
    for (const char *const *suffix = (const char *[]){"", "-wal", NULL}; *suffix; suffix++) {
        g_autofree char *name = g_strconcat(path, *suffix, NULL), *bytes = NULL;
        size_t size;
        found |= g_file_get_contents(name, &bytes, &size, NULL) &&
                 memmem(bytes, size, secret, strlen(secret));
    }
    return found;
}

static size_t stock_of(View *view)
{
    const Catalog *catalog = view_catalog(view, NULL);
    const char *stock = catalog_value(catalog, string_table_find(catalog->items, "x"),
                                      catalog_find_attribute(catalog, "stock"));
    return stock ? g_ascii_strtoull(stock, NULL, 10) : 0;
}

TEST(what_is_added_or_erased_at_any_stage_of_a_fit_holds_afterwards)
{
    g_autofree char *path = scratch_path("meddled.fire");
    fit_secrets(path, NULL, NULL);
    g_autoptr(fire_project) project = fire_open(path, NULL, NULL);
    g_autoptr(StringTable) stages = string_table_new();

    fit_secrets(path, change_during_fit, &(ChangeDuringFit){project, stages});

    size_t turns = string_table_count(stages);
    assert_uint_in_range(turns, 5, SECRETS - 1);
    for (size_t turn = 1; turn <= turns + 1; turn++) {
        assert_int_equal(file_holds(path, "person", turn), turn > turns);
        assert_int_equal(file_holds(path, "item", turn), turn > turns);
    }
    g_autoptr(json_t) counts = ask(project, "project", json_object());
    assert_near(json_number_at(counts, "events"), 1 + SECRETS, 0);
    assert_near(json_number_at(counts, "users"), 1 + SECRETS, 0);
    assert_near(json_number_at(counts, "items"), (double)(2 + SECRETS - turns), 0);

    g_autoptr(View) view = view_open(project, NULL);
    assert_int_equal(stock_of(view), 100 + turns);
}

TEST(a_change_to_the_catalog_reaches_later_views_and_leaves_an_open_one_alone)
{
    g_autofree char *path = scratch_path("stocked.fire");
    fit_secrets(path, NULL, NULL);
    g_autoptr(fire_project) project = fire_open(path, NULL, NULL);
    g_autoptr(View) first = view_open(project, NULL);
    assert_int_equal(stock_of(first), 1);

    for (int stock = 3; stock >= 0; stock--) {
        tell(project, "add",
             json_pack("{s[{ss so?}]}", "catalog", "item", "x", "stock",
                       stock ? json_integer(stock) : NULL));
        g_autoptr(View) later = view_open(project, NULL);
        assert_int_equal(stock_of(later), stock);
        assert_int_equal(stock_of(first), 1);
    }
}

static char *random_words(Random *random, size_t length)
{
    char *text = g_malloc0(length + 1);
    for (size_t c = 0; c < length; c++)
        text[c] =
            "abcd "[random_below(random, c == 0 || c + 1 == length || text[c - 1] == ' ' ? 4 : 5)];
    return text;
}

static bool holds_words(const char *id, const char *name, const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++)
        if (!strstr(id, *word) && !strstr(name, *word))
            return false;
    return true;
}

/* No item has a review, so those that are not exact come in the order of their ids. */
static char *scan(const ItemList *list, const char *text, size_t most)
{
    GString *ids = g_string_new(NULL);
    for (int exact = 1; exact >= 0; exact--)
        for (size_t i = 0; i < list->count && most > 0; i++) {
            const char *name = list->names[i] ? list->names[i] : list->ids[i];
            if (g_str_equal(name, text) == exact && holds_words(list->ids[i], name, text)) {
                g_string_append_printf(ids, "%s%s", ids->len ? " " : "", list->ids[i]);
                most--;
            }
        }
    return g_string_free(ids, FALSE);
}

TEST(a_search_finds_what_a_scan_would_while_the_catalog_changes)
{
    g_autofree char *path = scratch_path("searched.fire");
    fit_secrets(path, NULL, NULL);
    g_autoptr(fire_project) project = fire_open(path, NULL, NULL);
    Random random = {1};
    static const size_t changes[] = {300, 40, 4000,
                                     40}; /* The third makes it build the index again. */
    for (size_t round = 0; round < G_N_ELEMENTS(changes); round++) {
        json_t *items = json_array();
        for (size_t c = 0; c < changes[round]; c++) {
            g_autofree char *name = random_words(&random, 2 + random_below(&random, 9));
            json_array_append_new(items, json_pack("{si ss}", "item",
                                                   (int)random_below(&random, 2 * changes[round]),
                                                   "name", name));
        }
        tell(project, "add", json_pack("{so}", "catalog", items));

        g_autoptr(View) view = view_open(project, NULL);
        for (size_t s = 0; s < 100; s++) {
            g_autofree char *text = random_words(&random, s % 8);
            g_auto(GStrv) found = view_search_items(view, text, 1 + s, NULL);
            g_autofree char *joined = g_strjoinv(" ", found);
            g_autofree char *wanted = scan(view_items(view, NULL), text, 1 + s);
            assert_string_equal(joined, wanted);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_added_or_erased_at_any_stage_of_a_fit_holds_afterwards),
        cmocka_unit_test(a_change_to_the_catalog_reaches_later_views_and_leaves_an_open_one_alone),
        cmocka_unit_test(a_search_finds_what_a_scan_would_while_the_catalog_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
