#include "support/support.h"
#include "table/table.h"
#include "table/writer.h"

#include <math.h>

static const Heading headings[] = {{"text", CELL_TEXT}, {"n", CELL_INTEGER}, {"x", CELL_REAL}};

static const char *const texts[] = {
    "plain",
    "a \"quote\", a comma\nand a break",
    "=HYPERLINK(\"http://example.com\")",
    "-4Xy",
    "'=1",
    "'tis",
    "NULL",
    "007",
    "<b>&amp; _x000D_ \x01</b>",
    "'); DROP TABLE t; --",
    "Hôtel 東京 👍",
};

static void write_texts(const char *path)
{
    g_autoptr(fire_error) err = NULL;
    g_autoptr(Writer) writer = writer_new(path, headings, 3, &err);
    assert_ok(err);
    for (size_t t = 0; t < G_N_ELEMENTS(texts); t++) {
        writer_text(writer, texts[t]);
        writer_integer(writer, -(int64_t)t);
        writer_real(writer, t ? 4.1F : NAN);
        writer_end_row(writer, &err);
    }
    writer_finish(writer, &err);
    assert_ok(err);
}

static void assert_texts_in(const char *path)
{
    g_autoptr(fire_error) err = NULL;
    g_autoptr(Table) table = table_open(path, NULL, &err);
    assert_ok(err);
    assert_int_equal(table_columns(table), 3);
    assert_string_equal(table_column_name(table, 0), "text");
    for (size_t t = 0; t < G_N_ELEMENTS(texts); t++) {
        assert_true(table_next(table, &err));
        assert_string_equal(table_cell(table, 0), texts[t]);
        assert_int_equal(g_ascii_strtoll(table_cell(table, 1), NULL, 10), -(int64_t)t);
        assert_string_equal(table_cell(table, 2), t ? "4.1" : "");
    }
    assert_false(table_next(table, &err));
    assert_ok(err);
}

static char *contents_of(const char *path)
{
    char *contents;
    assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    return contents;
}

TEST(every_format_gives_back_what_was_written)
{
    static const char *const names[] = {"t.csv",  "t.tsv",     "t.csv.gz", "t.jsonl",
                                        "t.json", "t.PARQUET", "t.xlsx"};
    for (size_t n = 0; n < G_N_ELEMENTS(names); n++) {
        g_autofree char *path = scratch_path(names[n]);
        write_texts(path);
        assert_texts_in(path);
    }
}

TEST(a_file_name_is_never_sql_or_a_pattern)
{
    g_autofree char *decoy = scratch_file("it's a1; --.csv", "other\n1\n");
    g_autofree char *path = scratch_path("it's [a]?; --.csv");
    write_texts(path);
    assert_texts_in(path);
}

TEST(csv_text_never_starts_a_formula_but_numbers_keep_their_sign)
{
    g_autofree char *path = scratch_path("formula.csv");
    write_texts(path);
    g_autofree char *contents = contents_of(path);
    assert_non_null(strstr(contents, "\n\"'=HYPERLINK("));
    assert_non_null(strstr(contents, "\n'-4Xy,-3,"));
}

TEST(a_table_with_no_rows_keeps_its_header)
{
    g_autofree char *path = scratch_path("none.csv");
    g_autoptr(fire_error) err = NULL;
    g_autoptr(Writer) writer = writer_new(path, headings, 3, &err);
    writer_finish(writer, &err);
    assert_ok(err);
    g_autofree char *contents = contents_of(path);
    assert_string_equal(contents, "text,n,x\n");
}

TEST(until_it_is_finished_a_writer_shows_only_the_old_file)
{
    g_autofree char *folder = scratch_path("unfinished");
    g_mkdir_with_parents(folder, 0700);
    g_autofree char *path = scratch_file("unfinished/old.csv", "old\n");
    g_autoptr(Writer) writer = writer_new(path, headings, 1, NULL);
    writer_text(writer, "new");
    writer_end_row(writer, NULL);

    g_autofree char *contents = contents_of(path);
    assert_string_equal(contents, "old\n");
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    assert_string_equal(g_dir_read_name(files), "old.csv");
    assert_null(g_dir_read_name(files));
}

TEST(a_workbook_has_a_sheet_for_each_table_and_refuses_a_text_that_it_would_cut)
{
    g_autofree char *path = scratch_path("two.xlsx");
    g_autofree char *long_text = g_strnfill(32768, 'a');
    g_autoptr(fire_error) err = NULL;
    g_autoptr(Writer) writer = writer_new_named(path, "First", headings, 3, &err);
    writer_next_sheet(writer, "Q&A", headings, 1, &err);
    writer_text(writer, long_text + 1);
    writer_end_row(writer, &err);
    writer_finish(writer, &err);
    g_autoptr(Table) table = table_open(path, &(TableFormat){.sheet = "Q&A"}, &err);
    assert_ok(err);
    assert_true(table_next(table, NULL));
    assert_string_equal(table_cell(table, 0), long_text + 1);

    g_autoptr(Writer) second = writer_new(path, headings, 1, NULL);
    writer_text(second, long_text);
    assert_false(writer_end_row(second, &err));
    assert_failure(err, FIRE_BAD_INPUT, "a cell holds at most 32767");
}

TEST(an_unknown_extension_is_refused_with_the_known_ones)
{
    g_autoptr(fire_error) err = NULL;
    assert_null(writer_new("out.ods", headings, 3, &err));
    assert_failure(err, FIRE_BAD_INPUT, ".csv, .jsonl or .parquet");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_back_what_was_written),
        cmocka_unit_test(a_file_name_is_never_sql_or_a_pattern),
        cmocka_unit_test(csv_text_never_starts_a_formula_but_numbers_keep_their_sign),
        cmocka_unit_test(a_table_with_no_rows_keeps_its_header),
        cmocka_unit_test(until_it_is_finished_a_writer_shows_only_the_old_file),
        cmocka_unit_test(
            a_workbook_has_a_sheet_for_each_table_and_refuses_a_text_that_it_would_cut),
        cmocka_unit_test(an_unknown_extension_is_refused_with_the_known_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
