#include "support/support.h"

#include "store/sql.h"
#include "store/store.h"

#define ORIGIN "SELECT format FROM origin"
#define SCHEMA "SELECT group_concat(sql, ';' ORDER BY name) FROM main.sqlite_schema"

static char *copy_of_format_1(const char *name)
{
    g_autofree char *bytes = NULL;
    size_t size;
    assert_true(g_file_get_contents(SOURCE_FOLDER "/tests/project/format1/linked.fire", &bytes,
                                    &size, NULL));
    char *path = scratch_path(name);
    assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
    return path;
}

static Head head_of(Store *store)
{
    Head head;
    g_autoptr(fire_error) err = NULL;
    g_autoptr(Transaction) transaction = store_read(store, &head, &err);
    assert_ok(err);
    return head;
}

static char *text_of(Store *store, const char *sql)
{
    g_autoptr(Transaction) transaction = store_read(store, &(Head){0}, NULL);
    g_auto(Query) query = query_start(store, sql, NULL);
    assert_true(query_next(&query));
    return g_strdup(query_text(&query, 0));
}

static void write_nothing(Store *store, bool commit)
{
    g_autoptr(fire_error) err = NULL;
    g_autoptr(Transaction) transaction = store_write(store, &(Head){0}, &err);
    if (transaction && commit)
        transaction_commit(transaction, &err);
    assert_ok(err);
}

TEST(an_upgraded_project_has_a_new_ones_schema_and_knows_its_first_format)
{
    g_autofree char *old_path = copy_of_format_1("old.fire"), *new_path = scratch_path("new.fire");
    g_autoptr(Store) old = store_open(old_path, NULL);
    g_autoptr(Store) new = store_create(new_path, NULL);

    write_nothing(old, true);

    g_autofree char *upgraded = text_of(old, SCHEMA), *created = text_of(new, SCHEMA);
    assert_string_equal(upgraded, created);
    assert_int_equal(head_of(old).format, 2);
    assert_int_equal(head_of(old).first_format, 1);
    assert_int_equal(head_of(new).first_format, 2);
}

TEST(a_write_that_is_undone_leaves_the_format_alone)
{
    g_autofree char *path = copy_of_format_1("undone.fire");
    g_autoptr(Store) store = store_open(path, NULL);

    write_nothing(store, false);

    assert_int_equal(head_of(store).format, 1);
    assert_int_equal(head_of(store).first_format, 1);
    write_nothing(store, true);
    assert_int_equal(head_of(store).format, 2);
}

TEST(a_reader_sees_the_tables_that_another_connection_adds)
{
    g_autofree char *path = copy_of_format_1("shared.fire");
    g_autoptr(Store) reader = store_open(path, NULL);
    g_autoptr(Store) writer = store_open(path, NULL);
    g_autofree char *before = text_of(reader, ORIGIN);

    write_nothing(writer, true);

    g_autofree char *after = text_of(reader, ORIGIN);
    assert_string_equal(before, "2"); /* The row of the empty project that stood in. */
    assert_string_equal(after, "1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_upgraded_project_has_a_new_ones_schema_and_knows_its_first_format),
        cmocka_unit_test(a_write_that_is_undone_leaves_the_format_alone),
        cmocka_unit_test(a_reader_sees_the_tables_that_another_connection_adds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
