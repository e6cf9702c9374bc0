#include "data/sample.h"

#include "base/string_table.h"
#include "data/column_aliases.h"

enum { MOST_ROWS = 2000, MOST_CELLS = 200000, CELL_BYTES = 200 };

struct Sample {
    const Table *table;
    GPtrArray *cells; /* Row after row. */
    bool *filled;
};

static bool is_value(const char *cell)
{
    return !is_placeholder("no_value", cell);
}

static void keep_row(Sample *sample)
{
    for (size_t c = 0; c < table_columns(sample->table); c++) {
        const char *cell = table_cell(sample->table, c);
        g_ptr_array_add(sample->cells, g_utf8_make_valid(cell, (gssize)strnlen(cell, CELL_BYTES)));
        sample->filled[c] = sample->filled[c] || is_value(cell);
    }
}

/* Exports keep columns that a shop never uses, and others that it took up late. */
static void find_filled(Sample *sample, Table *table)
{
    g_autoptr(GArray) unseen = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t c = 0; c < table_columns(table); c++)
        if (!sample->filled[c] && is_usual_column(table_column_name(table, c)))
            g_array_append_val(unseen, c);

    for (const char *flaw; unseen->len && table_next_or_flaw(table, &flaw, NULL);)
        for (size_t u = unseen->len; u-- > 0;) {
            size_t column = g_array_index(unseen, size_t, u);
            sample->filled[column] = is_value(table_cell(table, column));
            if (sample->filled[column])
                g_array_remove_index_fast(unseen, u);
        }
}

Sample *sample_new(Table *table, fire_error **err)
{
    g_autoptr(Sample) sample = g_new(Sample, 1);
    *sample =
        (Sample){table, g_ptr_array_new_with_free_func(g_free), g_new0(bool, table_columns(table))};
    size_t wanted = MIN(MOST_ROWS, MOST_CELLS / table_columns(table));

    /* The reading proper meets any failure again, and reports it. */
    for (const char *flaw; sample_rows(sample) < wanted && table_next_or_flaw(table, &flaw, NULL);)
        if (!table_row_is_empty(table))
            keep_row(sample);
    if (sample_rows(sample) == wanted)
        find_filled(sample, table);
    return table_rewind(table, err) ? g_steal_pointer(&sample) : NULL;
}

void sample_free(Sample *sample)
{
    if (!sample)
        return;
    g_ptr_array_unref(sample->cells);
    g_free(sample->filled);
    g_free(sample);
}

const Table *sample_table(const Sample *sample)
{
    return sample->table;
}

size_t sample_rows(const Sample *sample)
{
    return sample->cells->len / table_columns(sample->table);
}

const char *sample_cell(const Sample *sample, size_t row, size_t column)
{
    return column == NO_COLUMN ? ""
                               : sample->cells->pdata[row * table_columns(sample->table) + column];
}

bool sample_is_filled(const Sample *sample, size_t column)
{
    return sample->filled[column];
}

double sample_share(const Sample *sample, size_t column, CellTest *test)
{
    double passed = 0, values = 0;
    for (size_t r = 0; r < sample_rows(sample); r++) {
        const char *cell = sample_cell(sample, r, column);
        if (!is_value(cell))
            continue;
        values++;
        passed += test(cell);
    }
    return passed / values;
}

Agreement sample_agreement(const Sample *sample, size_t key, size_t column)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(StringTable) values = string_table_new();
    Agreement agreement = {0};
    for (size_t r = 0; r < sample_rows(sample); r++) {
        const char *value = sample_cell(sample, r, column);
        if (is_placeholder("anyone", value))
            continue;
        const char *first = g_hash_table_lookup(firsts, sample_cell(sample, r, key));
        if (first)
            (*(g_str_equal(first, value) ? &agreement.same : &agreement.other))++;
        else
            g_hash_table_insert(firsts, (char *)sample_cell(sample, r, key), (char *)value);
        string_table_add(values, value);
    }
    agreement.values = string_table_count(values);
    return agreement;
}
