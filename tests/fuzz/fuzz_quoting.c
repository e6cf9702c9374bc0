/* The splitting of delimited text, in every dialect. */
#include "fuzz.h"
#include "table/row_flaws.h"
#include "table/separators.h"

enum { WIDTH = 3 };

/* The record as a careful program would write it. */
static GString *quoted(const Cells *cells, char separator)
{
    GString *text = g_string_new(NULL);
    for (size_t c = 0; c < cells_count(cells); c++) {
        g_autoptr(GString) cell = g_string_new(cells_at(cells, c));
        g_string_replace(cell, "\"", "\"\"", 0);
        g_string_append_printf(text, "\"%s\"%c", cell->str,
                               c + 1 < cells_count(cells) ? separator : '\n');
    }
    return text;
}

static void check_round_trip(const Cells *cells, char separator)
{
    g_autoptr(GString) text = quoted(cells, separator);
    FILE *file = fmemopen(text->str, text->len, "r");
    g_autoptr(Records) records = records_new(file, (Dialect){separator});
    const Record *again = records_next(records);
    g_assert(again->state == RECORD_WHOLE && g_string_equal(again->cells.text, cells->text));
    g_assert(!records_next(records));
    fclose(file);
}

/* Every line belongs to exactly one record. */
static void check_records(FILE *file, Dialect dialect, size_t lines)
{
    g_autoptr(Records) records = records_new(file, dialect);
    size_t line = 1;
    for (Record *record; (record = records_next(records)); line += record->lines) {
        g_assert(record->line == line && record->lines > 0);
        g_assert(record->state == RECORD_WHOLE || dialect.quoting != NO_QUOTING);
        if (record->state == RECORD_UNCLOSED)
            continue;
        g_autofree char *flaw = row_find_flaw(record, dialect, WIDTH);
        if (flaw)
            continue;
        g_assert(cells_extent(&record->cells) <= WIDTH);
        check_round_trip(&record->cells, dialect.separator);
    }
    g_assert(line == lines + 1);
}

void fuzz(const char *bytes, size_t length G_GNUC_UNUSED)
{
    g_autofree char *text = g_strconcat(bytes, "\n", NULL);
    size_t lines = 0;
    for (const char *at = text; *at; at++)
        lines += *at == '\n';
    FILE *file = fmemopen(text, strlen(text), "r");
    for (size_t s = 0; s < SEPARATORS; s++)
        for (Quoting quoting = 0; quoting <= NO_QUOTING; quoting++)
            check_records(file, (Dialect){separators[s].mark, quoting}, lines);
    fclose(file);
}
