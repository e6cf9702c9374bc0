/* Delimited text. The separator is the one that fits the first records best, and the quoting the
 * one that fits the whole file best. */
#include "table/csv.h"

#include "table/records.h"
#include "table/row_flaws.h"
#include "table/separators.h"

enum { HEAD_RECORDS = 60, HEAD_CELLS = 2 * MAX_COLUMNS };

/* One cell beyond the limit is enough to refuse it. */
static GStrv copy_cells(const Record *record)
{
    bool whole = record->state == RECORD_WHOLE;
    size_t count = whole ? MIN(cells_count(&record->cells), MAX_COLUMNS + 1) : 1;
    GStrv cells = g_new0(char *, count + 1);
    for (size_t c = 0; c < count; c++)
        cells[c] = g_strdup(whole ? cells_at(&record->cells, c) : record->first_line->str);
    return cells;
}

TableHeader csv_find_header(FILE *file, Dialect dialect, const TableFormat *format)
{
    g_autoptr(Records) records = records_new(file, dialect);
    g_autoptr(GPtrArray) head = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    size_t cells = 0;
    for (const Record *record;
         head->len < HEAD_RECORDS && cells < HEAD_CELLS && (record = records_next(records));) {
        g_ptr_array_add(head, copy_cells(record));
        cells += cells_count(&record->cells);
    }
    return header_find(head, format);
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

static char find_separator(FILE *file, const TableFormat *format, TableHeader *best)
{
    char chosen = WHOLE_LINES;
    *best = csv_find_header(file, (Dialect){chosen}, format);
    for (size_t s = 0; s < SEPARATORS; s++) {
        g_auto(TableHeader) header = csv_find_header(file, (Dialect){separators[s].mark}, format);
        if (is_better(&header, best)) {
            TableHeader worse = *best;
            *best = header;
            header = worse;
            chosen = separators[s].mark;
        }
    }
    return chosen;
}

/* Unless its names are known, a header that has another separator than the rows passes for a title.
 */
static bool check_line_above(FILE *file, char separator, const TableHeader *header,
                             const TableFormat *format, fire_error **err)
{
    for (size_t s = 0; header->names && !header->known && header->width > 1 && s < SEPARATORS;
         s++) {
        g_auto(TableHeader) other = csv_find_header(file, (Dialect){separators[s].mark}, format);
        if (other.width == header->width && other.preamble + 1 == header->preamble)
            return fail(err, FIRE_BAD_INPUT, MIXED_SEPARATORS, separators[s].name,
                        separator_of(separator)->name);
    }
    return true;
}

/* What a pass over the file finds. The wrong quoting cuts texts at their line breaks, into records
 * that are too short. */
typedef struct {
    Quoting quoting;
    size_t full, too_short, broken;
    bool unclosed;
} QuotingTrial;

static QuotingTrial try_quoting(FILE *file, Dialect dialect, size_t width)
{
    QuotingTrial trial = {dialect.quoting};
    g_autoptr(Records) records = records_new(file, dialect);
    for (const Record *record; (record = records_next(records));) {
        trial.unclosed = record->state == RECORD_UNCLOSED || record->state == RECORD_TOO_LONG;
        if (trial.unclosed || cells_count(&record->cells) < width)
            trial.too_short++;
        else if (record->state == RECORD_WHOLE && cells_extent(&record->cells) <= width)
            trial.full++;
        else
            trial.broken++;
    }
    return trial;
}

static QuotingTrial better_of(QuotingTrial best, QuotingTrial rival)
{
    bool better = !rival.unclosed && rival.full > best.full && rival.too_short <= best.too_short;
    return better ? rival : best;
}

/* Databases escape a quote with a backslash. Tabs and bars often come with no quoting, and there
 * two stray quotes would swallow the rows between them with no sign. */
static Quoting find_quoting(FILE *file, char separator, size_t width)
{
    QuotingTrial best = try_quoting(file, (Dialect){separator}, width);
    if (best.unclosed || best.broken || best.too_short)
        best = better_of(best, try_quoting(file, (Dialect){separator, QUOTES_BACKSLASHED}, width));
    if (separator == '\t' || separator == '|')
        best = better_of(best, try_quoting(file, (Dialect){separator, NO_QUOTING}, width));
    return best.quoting;
}

static bool holds_a_header(const char *cell, const TableFormat *format)
{
    g_auto(GStrv) names = g_strsplit_set(cell, ",;\t|", MAX_COLUMNS);
    return header_count_known(names, format) > 1;
}

bool csv_plan(Scan *scan, Dialect dialect, const TableHeader *header, fire_error **err)
{
    if (header->width == 1 && header->names && holds_a_header(header->names[0], scan->format))
        return fail(err, FIRE_BAD_INPUT, "the whole header is in one cell; " ONE_CELL_ADVICE);
    scan->has_header = header->names;
    scan->preamble = header->preamble;
    scan->dialect = dialect;
    size_t named = header->names ? g_strv_length(header->names) : 0;
    for (size_t c = 0; c < header->width; c++)
        g_ptr_array_add(scan->names, c < named ? g_strstrip(g_strdup(header->names[c]))
                                               : g_strdup_printf("%zu", c + 1));
    return true;
}

bool scan_csv(Scan *scan, fire_error **err)
{
    FILE *file = scan->spool->file;
    g_auto(TableHeader) header = {0};
    Dialect dialect = {find_separator(file, scan->format, &header)};
    if (!check_line_above(file, dialect.separator, &header, scan->format, err))
        return false;
    dialect.quoting = find_quoting(file, dialect.separator, header.width);
    if (dialect.quoting != QUOTES_DOUBLED) {
        header_clear(&header);
        header = csv_find_header(file, dialect, scan->format);
    }
    const Separator *separator = separator_of(dialect.separator);
    scan->kind = g_strdup(separator ? separator->kind : "one column of text");
    scan->delimited = true;
    return csv_plan(scan, dialect, &header, err);
}
