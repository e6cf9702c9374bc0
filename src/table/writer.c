/* Rows go to a spool as CSV, from which DuckDB writes the real file. A workbook has its own writer.
 */
#include "table/writer.h"

#include "base/output_file.h"
#include "table/database.h"
#include "table/formula.h"
#include "table/input.h"
#include "table/xlsx_writer.h"

#include <math.h>

typedef struct {
    const char *extension;
    const char *options; /* DuckDB's; NULL for a workbook. */
    bool for_spreadsheets;
} OutputFormat;

static const OutputFormat formats[] = {
    {".csv", "FORMAT csv", true},
    {".csv.gz", "FORMAT csv, COMPRESSION gzip", true},
    {".tsv", "FORMAT csv, DELIMITER '\t'", true},
    {".jsonl", "FORMAT json"},
    {".jsonl.gz", "FORMAT json, COMPRESSION gzip"},
    {".ndjson", "FORMAT json"},
    {".json", "FORMAT json, ARRAY true"},
    {".parquet", "FORMAT parquet, COMPRESSION zstd, ROW_GROUP_SIZE 16384"},
    {".xlsx"},
};

struct Writer {
    char *path;
    OutputFile *file;
    const OutputFormat *format;
    XlsxWriter *workbook; /* One of these two is NULL. */
    Spool *spool;
    GString *columns; /* Their names and types, as read_csv takes them. */
    size_t count, filled;
};

static const OutputFormat *format_of(const char *path, fire_error **err)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    for (size_t f = 0; f < G_N_ELEMENTS(formats); f++)
        if (g_str_has_suffix(lower, formats[f].extension))
            return &formats[f];
    return fail_null(
        err, FIRE_BAD_INPUT,
        "cannot tell the format of %s; end its name in .xlsx, .csv, .jsonl or .parquet", path);
}

/* DuckDB takes "Noise" and "noise" for one name. */
static void add_column(Writer *writer, const Heading *heading, GHashTable *taken)
{
    static const char *const types[] = {"VARCHAR", "BIGINT", "DOUBLE"};
    bool guard = writer->format->for_spreadsheets && starts_like_formula(heading->name);
    g_autoptr(GString) name = g_string_new(guard ? "'" : "");
    g_string_append(name, heading->name);
    while (!name->len || !g_hash_table_add(taken, g_ascii_strdown(name->str, -1)))
        g_string_append_c(name, '_');
    sql_append_quoted(writer->columns, '\'', name->str);
    g_string_append_printf(writer->columns, ": '%s', ", types[heading->type]);
}

bool writer_next_sheet(Writer *writer, const char *name, const Heading *headings, size_t count,
                       fire_error **err)
{
    if (!writer->workbook)
        return fail(err, FIRE_BAD_INPUT, "%s can hold only one table; end its name in .xlsx",
                    writer->path);
    if (!xlsx_writer_add_sheet(writer->workbook, name, count, err))
        return false;
    writer->count = count;
    for (size_t c = 0; c < count; c++)
        writer_text(writer, headings[c].name);
    return writer_end_row(writer, err);
}

static bool start_spool(Writer *writer, const Heading *headings, fire_error **err)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t c = 0; c < writer->count; c++)
        add_column(writer, &headings[c], taken);
    writer->spool = spool_new(err);
    return writer->spool;
}

Writer *writer_new_named(const char *path, const char *sheet, const Heading *headings, size_t count,
                         fire_error **err)
{
    g_autoptr(Writer) writer = g_new(Writer, 1);
    *writer = (Writer){g_strdup(path), .columns = g_string_new(NULL), .count = count};
    writer->format = format_of(path, err);
    writer->file = writer->format ? output_file_new(path, err) : NULL;
    if (!writer->file)
        return NULL;
    writer->workbook = writer->format->options ? NULL : xlsx_writer_new();
    bool ok = writer->workbook ? writer_next_sheet(writer, sheet, headings, count, err)
                               : start_spool(writer, headings, err);
    return ok ? g_steal_pointer(&writer) : NULL;
}

Writer *writer_new(const char *path, const Heading *headings, size_t count, fire_error **err)
{
    return writer_new_named(path, "", headings, count, err);
}

void writer_free(Writer *writer)
{
    if (!writer)
        return;
    output_file_free(writer->file);
    xlsx_writer_free(writer->workbook);
    spool_free(writer->spool);
    g_string_free(writer->columns, TRUE);
    g_free(writer->path);
    g_free(writer);
}

/* A missing value is spelt out, so that no row is an empty line. */
static void put_bare(Writer *writer, const char *number)
{
    if (writer->workbook) {
        xlsx_writer_number(writer->workbook, number);
    } else {
        fputs_unlocked(writer->filled ? "," : "", writer->spool->file);
        fputs_unlocked(number ? number : "NULL", writer->spool->file);
    }
    writer->filled++;
}

static void put_quoted(Writer *writer, const char *text)
{
    FILE *file = writer->spool->file;
    fputs_unlocked(writer->filled ? ",\"" : "\"", file);
    if (writer->format->for_spreadsheets && starts_like_formula(text))
        putc_unlocked('\'', file);
    for (; *text; text++) {
        if (*text == '"')
            putc_unlocked('"', file);
        putc_unlocked(*text, file);
    }
    putc_unlocked('"', file);
}

void writer_missing(Writer *writer)
{
    put_bare(writer, NULL);
}

void writer_text(Writer *writer, const char *text)
{
    if (!text) {
        writer_missing(writer);
        return;
    }
    if (writer->workbook)
        xlsx_writer_text(writer->workbook, text);
    else
        put_quoted(writer, text);
    writer->filled++;
}

void writer_integer(Writer *writer, int64_t number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_snprintf(text, sizeof text, "%" G_GINT64_FORMAT, number);
    put_bare(writer, text);
}

/* Most of our numbers are floats: 4.1 should not come out as 4.099999904632568. */
void writer_real(Writer *writer, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if ((float)number != number)
        g_ascii_dtostr(text, sizeof text, number);
    else if ((float)g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.7g", number), NULL) !=
             number)
        g_ascii_formatd(text, sizeof text, "%.9g", number);
    put_bare(writer, isnan(number) || (writer->workbook && isinf(number)) ? NULL : text);
}

void writer_time(Writer *writer, int64_t seconds)
{
    g_autoptr(GDateTime) moment = seconds ? g_date_time_new_from_unix_utc(seconds) : NULL;
    g_autofree char *text = moment ? g_date_time_format_iso8601(moment) : NULL;
    writer_text(writer, text);
}

bool writer_end_row(Writer *writer, fire_error **err)
{
    g_assert(writer->filled == writer->count);
    writer->filled = 0;
    if (writer->workbook)
        return xlsx_writer_end_row(writer->workbook, err);
    putc_unlocked('\n', writer->spool->file);
    return spool_check(writer->spool, err);
}

static bool convert_spool(Writer *writer, const char *path, fire_error **err)
{
    g_autoptr(Database) database = spool_finish(writer->spool, err) ? database_new(err) : NULL;
    if (!database)
        return false;

    g_autofree char *sql = g_strdup_printf(
        "COPY (FROM read_csv('%s', auto_detect = false, header = false, parallel = false,"
        " delim = ',', quote = '\"', escape = '\"', new_line = '\\n', nullstr = 'NULL',"
        " allow_quoted_nulls = false, max_line_size = %d, buffer_size = %d, columns = {%s}))"
        " TO '%s' (%s, USE_TMP_FILE false); SELECT 'done'",
        writer->spool->path, MAX_ROW_BYTES, 2 * MAX_ROW_BYTES, writer->columns->str, path,
        writer->format->options);
    g_autoptr(ResultRows) done = rows_query(database, sql, err);
    return done;
}

bool writer_finish(Writer *writer, fire_error **err)
{
    const char *draft = output_file_draft(writer->file);
    if (writer->workbook ? xlsx_writer_save(writer->workbook, draft, err)
                         : convert_spool(writer, draft, err))
        return output_file_commit(writer->file, err);
    error_prefix(err, "cannot write %s", writer->path);
    return false;
}
