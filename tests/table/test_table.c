#include "base/random.h"
#include "support/support.h"
#include "table/database.h"
#include "table/table.h"

static bool knows(const char *name, const void *data G_GNUC_UNUSED)
{
    return g_str_equal(name, "id") || g_str_equal(name, "text");
}

/* The header, and each row after its line: "id|text 2:1|good 3:flaw". Or the error. */
static char *digest_at(const char *path)
{
    g_autoptr(fire_error) err = NULL;
    g_autoptr(Table) table = table_open(path, &(TableFormat){.knows = knows}, &err);
    g_autoptr(GString) digest = g_string_new(NULL);
    for (size_t c = 0; table && c < table_columns(table); c++)
        g_string_append_printf(digest, "%s%s", c ? "|" : "", table_column_name(table, c));
    for (const char *flaw; table && table_next_or_flaw(table, &flaw, &err);) {
        g_string_append_printf(digest, " %zu:%s", table_line(table), flaw ? "flaw" : "");
        for (size_t c = 0; !flaw && c < table_columns(table); c++)
            g_string_append_printf(digest, "%s%s", c ? "|" : "", table_cell(table, c));
    }
    return g_strdup(err ? fire_error_get_message(err) + strlen(path) : digest->str);
}

static char *digest_of(const char *name, const char *contents)
{
    g_autofree char *path = scratch_file(name, contents);
    return digest_at(path);
}

static void assert_reads(const char *name, const char *contents, const char *wanted)
{
    g_autofree char *digest = digest_of(name, contents);
    assert_string_equal(digest, wanted);
}

TEST(separators_line_ends_and_a_bom_make_no_difference)
{
    static const char *const forms[] = {
        "id,text\n1,\"a, b\"\n2,c\n",     "id;text\r\n1;a, b\r\n2;c",
        "id\ttext\r1\ta, b\r2\tc\r",      "\xEF\xBB\xBFid|text\n1|a, b\r\n2|c\n\n\n",
        "id, text\n1, \"a, b\"\n2, c \n", "\"id\",\"text\"\n\"1\",\"a, b\",,\n\"2\",\"c\",\n",
    };
    for (size_t f = 0; f < G_N_ELEMENTS(forms); f++)
        assert_reads("t.csv", forms[f], "id|text 2:1|a, b 3:2|c");
}

TEST(titles_above_the_header_are_passed_over)
{
    assert_reads("t.csv", "Report, March, by shop\n\nid,text\n1,a\n", "id|text 4:1|a");
    assert_reads("t.csv", "sep=;\n# Exported\nGroup;\nx;y\n1;a\n", "x|y 5:1|a");
    assert_reads("t.csv", "```csv\nid,text\n1,a\n```\n", "id|text 3:1|a");
}

TEST(a_rows_line_counts_empty_lines_and_breaks_inside_quotes)
{
    assert_reads("t.csv", "id,text\n\n1,\"a\nb\"\n  \n2,\"c\nd\",e\n3,f\n",
                 "id|text 3:1|a\nb 6:flaw 8:3|f");
}

TEST(a_row_of_bare_separators_is_a_row)
{
    assert_reads("t.csv", "id,text\n,\n ,b\n3\n", "id|text 2:| 3:|b 4:3|");
}

TEST(a_stray_quote_costs_only_its_own_line)
{
    assert_reads("t.csv", "id,text\n1,a 12\" pizza\n2,\"open\n3,x\n4,\"y\"\n5,z\n",
                 "id|text 2:1|a 12\" pizza 3:flaw 4:3|x 5:4|y 6:5|z");
}

TEST(quotes_that_were_not_doubled_are_text)
{
    assert_reads("t.csv", "id,text\n\"1\",\"say \"hi\" to it\"\n2,\"Best\" buy\n3,\"a\",b\"\n",
                 "id|text 2:1|say \"hi\" to it 3:2|\"Best\" buy 4:flaw");
}

TEST(a_quote_that_never_closes_is_an_error)
{
    assert_reads("t.csv", "id,text\n1,a\n2,\"cut sho\n3,b\n",
                 ": a quote on line 3 or just below it never closes; is the file cut short?");
}

TEST(backslash_escapes_and_tsv_without_quoting_are_read_whole)
{
    assert_reads("t.csv", "id,text\n1,\"say \\\"hi\\\", then\"\n", "id|text 2:1|say \"hi\", then");
    assert_reads("t.tsv", "id\ttext\n1\t\"Best\" buy\n2\t\"open\n3\tc\n",
                 "id|text 2:1|\"Best\" buy 3:2|\"open 4:3|c");
}

TEST(two_stray_quotes_in_tsv_do_not_swallow_the_rows_between)
{
    assert_reads("t.tsv", "id\ttext\n1\t\"open\n2\tb\n3\t12\"\n",
                 "id|text 2:1|\"open 3:2|b 4:3|12\"");
}

TEST(one_bad_row_does_not_turn_quoting_off_for_the_rest)
{
    assert_reads("t.tsv", "id\ttext\n1\t\"a \"\"b\"\"\"\n2\tc\td\n3\t\"e\" f\n4\t\"g\nh\"\n",
                 "id|text 2:1|a \"b\" 3:flaw 4:3|\"e\" f 5:4|g\nh");
}

TEST(a_spreadsheets_marks_for_text_come_off)
{
    assert_reads("t.csv", "id,text\n=\"007\",'=1\n'7,=\"a\"&B1\n",
                 "id|text 2:007|=1 3:'7|=\"a\"&B1");
}

TEST(a_databases_null_is_an_empty_cell)
{
    assert_reads("t.tsv", "id\ttext\n\\N\t\\Nice\n", "id|text 2:|\\Nice");
}

static char *digest_of_parquet(const char *query)
{
    g_autofree char *path = scratch_file("t.parquet", "");
    g_autoptr(GString) sql = g_string_new(NULL);
    g_string_printf(sql, "COPY (%s) TO ", query);
    sql_append_quoted(sql, '\'', path);
    g_autoptr(Database) database = database_new(NULL);
    g_autoptr(ResultRows) written = rows_query(database, sql->str, NULL);
    assert_non_null(written);
    return digest_at(path);
}

TEST(the_fields_of_a_parquet_struct_are_columns)
{
    g_autofree char *digest =
        digest_of_parquet("SELECT {'id': 7, 'a\"b': {'c': 'x'}} AS author, [{'d': 1}] AS list");
    assert_string_equal(digest, "author.id|author.a\"b.c|list 1:7|x|[{'d': 1}]");
}

TEST(a_whole_number_that_parquet_holds_as_a_float_has_no_point)
{
    g_autofree char *digest = digest_of_parquet(
        "SELECT 30::DOUBLE AS a, 4.5::FLOAT AS b, 7::DECIMAL(9, 2) AS c, 'nan'::DOUBLE AS d, '3.0' AS e");
    assert_string_equal(digest, "a|b|c|d|e 1:30|4.5|7||3.0");
}

TEST(one_column_keeps_the_separators_in_its_cells)
{
    assert_reads("t.txt", "id\nBar, Grill\nInn\n", "id 2:Bar, Grill 3:Inn");
}

TEST(json_is_read_as_lines_an_array_or_a_reply)
{
    assert_reads("t", "{\"id\": \"007\"}\n\n{\"text\": \"a\", \"id\": 2}\n",
                 "id|text 1:007| 3:2|a");
    assert_reads("t", "[\n {\"id\": 1},\n {\"id\": null}\n]", "id 1:1 2:");
    assert_reads("t", "{\n \"id\": 1\n}\n{\n \"id\": 2\n}", "id 1:1 2:2");
    assert_reads("t", "{\"page\": 1, \"reviews\": [{\"id\": 1}, {\"id\": 2}]}", "id 1:1 2:2");
    assert_reads("t", "{\"data\": {\"items\": [{\"id\": 1}]}}", "id 1:1");
    assert_reads("t", "[\"h1\", 2]", "1 1:h1 2:2");
}

TEST(json_keys_may_be_nested_late_or_odd)
{
    assert_reads("t.jsonl", "{\"by\": null}\n{\"by\": {\"id\": 7}, \"a/'b'\": \"x\\u0000y\"}\n",
                 "by.id|a/'b' 1:| 2:7|x y");
}

TEST(a_broken_json_line_is_a_flaw_and_the_rest_are_read)
{
    assert_reads("t.jsonl", "{\"id\": 1}\n{\"id\": \n7\n{\"id\": 4}\n", "id 1:1 2:flaw 3:flaw 4:4");
}

TEST(a_table_may_be_thousands_of_columns_wide)
{
    g_autoptr(GString) row = g_string_new("0");
    for (int c = 1; c < 2000; c++)
        g_string_append_printf(row, ",%d", c);
    g_autofree char *contents = g_strconcat(row->str, "\n", row->str, "\n", NULL);
    g_autofree char *path = scratch_file("wide.csv", contents);
    g_autoptr(Table) table = table_open(path, NULL, NULL);
    assert_true(table_next(table, NULL));
    assert_int_equal(table_columns(table), 2000);
    assert_string_equal(table_cell(table, 1999), "1999");
}

/* With good rows, empty lines and flaws in any order. */
TEST(every_row_of_a_random_file_is_given_once_at_its_own_line)
{
    static const struct {
        const char *typed, *read;
        size_t lines;
    } kinds[] = {
        {"1,a\n", "1|a", 1},
        {"1,\"a\nb\nc\"\r\n", "1|a\nb\nc", 3},
        {"1,\"a\nb\",c\n", "flaw", 2},
        {"1,\"a\"b\"c\n", "flaw", 1},
        {"\n", NULL, 1},
        {"1,a,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,\"b\nc\"\n", "flaw", 2},
    };
    Random random = {1};
    g_autoptr(GString) contents = g_string_new("id,text\n");
    g_autoptr(GString) wanted = g_string_new("id|text");
    for (size_t line = 2, k; line < 12000; line += kinds[k].lines) {
        k = random_below(&random, 3) ? 0 : random_below(&random, G_N_ELEMENTS(kinds));
        g_string_append(contents, kinds[k].typed);
        if (kinds[k].read)
            g_string_append_printf(wanted, " %zu:%s", line, kinds[k].read);
    }
    g_autofree char *digest = digest_of("random.csv", contents->str);
    assert_true(g_str_equal(digest, wanted->str));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separators_line_ends_and_a_bom_make_no_difference),
        cmocka_unit_test(titles_above_the_header_are_passed_over),
        cmocka_unit_test(a_rows_line_counts_empty_lines_and_breaks_inside_quotes),
        cmocka_unit_test(a_row_of_bare_separators_is_a_row),
        cmocka_unit_test(a_stray_quote_costs_only_its_own_line),
        cmocka_unit_test(quotes_that_were_not_doubled_are_text),
        cmocka_unit_test(a_quote_that_never_closes_is_an_error),
        cmocka_unit_test(backslash_escapes_and_tsv_without_quoting_are_read_whole),
        cmocka_unit_test(two_stray_quotes_in_tsv_do_not_swallow_the_rows_between),
        cmocka_unit_test(one_bad_row_does_not_turn_quoting_off_for_the_rest),
        cmocka_unit_test(a_spreadsheets_marks_for_text_come_off),
        cmocka_unit_test(a_databases_null_is_an_empty_cell),
        cmocka_unit_test(the_fields_of_a_parquet_struct_are_columns),
        cmocka_unit_test(a_whole_number_that_parquet_holds_as_a_float_has_no_point),
        cmocka_unit_test(one_column_keeps_the_separators_in_its_cells),
        cmocka_unit_test(json_is_read_as_lines_an_array_or_a_reply),
        cmocka_unit_test(json_keys_may_be_nested_late_or_odd),
        cmocka_unit_test(a_broken_json_line_is_a_flaw_and_the_rest_are_read),
        cmocka_unit_test(a_table_may_be_thousands_of_columns_wide),
        cmocka_unit_test(every_row_of_a_random_file_is_given_once_at_its_own_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
