#include "table/csv_source.h"

#include "table/input.h"

/* DuckDB holds a copy of a record for each cell too many, so most such cells get a column. */
enum { SPARE_COLUMNS = 24 };

void csv_append_source(GString *sql, const Spool *spool, Dialect dialect, size_t width,
                       const char *more_options)
{
    g_string_append_printf(sql,
                           "read_csv('%s', auto_detect = false, header = false, parallel = false,"
                           " null_padding = true, nullstr = chr(1), new_line = '\\n', delim = '%c',"
                           " quote = '%s', escape = '%s', max_line_size = %d, buffer_size = %d, %s,"
                           " columns = {",
                           spool->path, dialect.separator, dialect.quote, dialect.escape,
                           MAX_ROW_BYTES, 2 * MAX_ROW_BYTES, more_options);
    for (size_t c = 0; c < width; c++)
        g_string_append_printf(sql, "c%zu: 'VARCHAR', ", c);
    g_string_append(sql, "})");
}

void csv_append_records(GString *sql, const Spool *spool, Dialect dialect, size_t width,
                        const char *more_options)
{
    g_string_append_printf(sql, "(SELECT *, CASE WHEN c%zu IS NOT NULL THEN concat(c%zu", width,
                           width);
    for (size_t c = width + 1; c < width + SPARE_COLUMNS; c++)
        g_string_append_printf(sql, ", c%zu", c);
    g_string_append(sql, ") END AS extra FROM ");
    csv_append_source(sql, spool, dialect, width + SPARE_COLUMNS, more_options);
    g_string_append(sql, ")");
}
