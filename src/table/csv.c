/* Delimited text. DuckDB parses it but guesses nothing, because its sniffer misreads titles and
 * stray separators without a word. The separator and the quoting are those that fit best. */
#include "table/csv.h"

#include "table/quoting.h"

enum {
    HEAD_RECORDS = 60,
    HEAD_BYTES = 1 << 16,
};

static const struct {
    char separator;
    const char *kind;
} separators[] = {
    {WHOLE_LINES, "one column of text"}, {',', "CSV"},           {'\t', "TSV"},
    {';', "CSV with semicolons"},        {'|', "CSV with bars"},
};

bool csv_find_header(const Scan *scan, const Spool *spool, Dialect dialect, TableHeader *header,
                     fire_error **err)
{
    /* Columns must be declared, and each costs memory. */
    for (size_t width = 64; width <= MAX_COLUMNS; width *= 4) {
        g_autoptr(GString) sql = g_string_new("FROM ");
        csv_append_source(sql, spool, dialect, width + 1,
                          "strict_mode = false, ignore_errors = true");
        g_string_append_printf(sql, " LIMIT %d", HEAD_RECORDS);
        g_autoptr(GPtrArray) records = database_fetch(scan->database, sql->str, err);
        if (!records)
            return false;
        *header = header_find(records, scan->format);
        if (header->width <= width)
            return true;
        header_clear(header);
    }
    return fail(err, FIRE_BAD_INPUT, "it has more than the limit of %d columns", MAX_COLUMNS);
}

/* Any text fits one column, so a separator has to fit most rows to do better. */
static double fit_of(const TableHeader *header)
{
    return header->width > 1 ? (double)header->fitting / MAX(header->rows, 1) : 0.5;
}

static bool is_better(const TableHeader *header, const TableHeader *than)
{
    if (header->known != than->known)
        return header->known > than->known;
    if (fit_of(header) != fit_of(than))
        return fit_of(header) > fit_of(than);
    return header->width > than->width;
}

static bool find_separator(Scan *scan, Dialect *dialect, TableHeader *best, fire_error **err)
{
    g_autofree char *head = g_malloc(HEAD_BYTES);
    size_t length = fread(head, 1, HEAD_BYTES, scan->spool->file);
    size_t chosen = 0;
    for (size_t s = 0; s < G_N_ELEMENTS(separators); s++) {
        Dialect tried = {separators[s].separator, "\"", "\""};
        if (s > 0 && !memchr(head, tried.separator, length))
            continue;
        g_auto(TableHeader) header = {0};
        if (!csv_find_header(scan, scan->spool, tried, &header, err))
            return false;
        if (s == 0 || is_better(&header, best)) {
            TableHeader worse = *best;
            *best = header;
            header = worse;
            *dialect = tried;
            chosen = s;
        }
    }
    scan->kind = g_strdup(separators[chosen].kind);
    return true;
}

void csv_plan(Scan *scan, Dialect dialect, const TableHeader *header)
{
    scan->has_header = header->names;
    scan->preamble = header->preamble;
    for (size_t c = 0; c < header->width; c++) {
        bool named = header->names && c < g_strv_length(header->names);
        g_ptr_array_add(scan->names, named ? g_strstrip(g_strdup(header->names[c]))
                                           : g_strdup_printf("%zu", c + 1));
    }
    /* A code fence, from a table that was copied out of a page, counts as an empty line. */
    g_string_assign(scan->sql,
                    "SELECT CASE WHEN c1 IS NULL AND c0 <> '' AND trim(c0, ' `') = '' THEN ''"
                    " WHEN " CSV_OVERFULL " THEN '" FLAW_EXTRA_CELLS "' END");
    for (size_t c = 0; c < header->width; c++)
        g_string_append_printf(scan->sql, ", c%zu", c);
    g_string_append(scan->sql, ", extra FROM ");
    csv_append_records(scan->sql, scan->spool, dialect, header->width, "ignore_errors = true");
}

bool scan_csv(Scan *scan, fire_error **err)
{
    Dialect dialect = {0};
    g_auto(TableHeader) header = {0};
    if (!find_separator(scan, &dialect, &header, err) ||
        !quoting_find(scan, header.width, &dialect, err))
        return false;
    scan->delimited = true;
    csv_plan(scan, dialect, &header);
    return true;
}
