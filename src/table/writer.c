/* Rows go to a spool as CSV. DuckDB then writes the real file beside its path, to be renamed. */
#include "table/writer.h"

#include "table/database.h"
#include "table/formula.h"
#include "table/input.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <math.h>

typedef struct {
    const char *extension;
    const char *options;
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
};

struct Writer {
    char *path;
    char *draft; /* NULL once it is renamed. */
    int descriptor;
    const OutputFormat *format;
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
    return fail_null(err, FIRE_BAD_INPUT,
                     "cannot tell the format of %s; end its name in .csv, .jsonl or .parquet",
                     path);
}

static bool fail_to_write(const Writer *writer, fire_error **err)
{
    return fail(err, FIRE_IO, "cannot write %s: %s", writer->path, g_strerror(errno));
}

static bool open_draft(Writer *writer, fire_error **err)
{
    g_autofree char *draft = g_strconcat(writer->path, ".XXXXXX", NULL);
    writer->descriptor = g_mkstemp_full(draft, O_RDWR | O_CLOEXEC, 0666);
    if (writer->descriptor < 0)
        return fail_to_write(writer, err);
    writer->draft = g_steal_pointer(&draft);
    return true;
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

Writer *writer_new(const char *path, const Heading *headings, size_t count, fire_error **err)
{
    g_autoptr(Writer) writer = g_new(Writer, 1);
    *writer =
        (Writer){g_strdup(path), .descriptor = -1, .columns = g_string_new(NULL), .count = count};
    writer->format = format_of(path, err);
    writer->spool = writer->format ? spool_new(err) : NULL;
    if (!writer->spool || !open_draft(writer, err))
        return NULL;

    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t c = 0; c < count; c++)
        add_column(writer, &headings[c], taken);
    return g_steal_pointer(&writer);
}

void writer_free(Writer *writer)
{
    if (!writer)
        return;
    if (writer->draft)
        g_unlink(writer->draft);
    g_clear_fd(&writer->descriptor, NULL);
    spool_free(writer->spool);
    g_string_free(writer->columns, TRUE);
    g_free(writer->draft);
    g_free(writer->path);
    g_free(writer);
}

/* A missing value is spelt out, so that no row is an empty line. */
static void put_cell(Writer *writer, const char *text)
{
    if (writer->filled++)
        putc_unlocked(',', writer->spool->file);
    fputs(text ? text : "NULL", writer->spool->file);
}

void writer_missing(Writer *writer)
{
    put_cell(writer, NULL);
}

void writer_text(Writer *writer, const char *text)
{
    if (!text) {
        writer_missing(writer);
        return;
    }
    put_cell(writer, writer->format->for_spreadsheets && starts_like_formula(text) ? "\"'" : "\"");
    for (; *text; text++) {
        if (*text == '"')
            putc_unlocked('"', writer->spool->file);
        putc_unlocked(*text, writer->spool->file);
    }
    putc_unlocked('"', writer->spool->file);
}

void writer_integer(Writer *writer, int64_t number)
{
    put_cell(writer, "");
    fprintf(writer->spool->file, "%" G_GINT64_FORMAT, number);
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
    put_cell(writer, isnan(number) ? NULL : text);
}

bool writer_end_row(Writer *writer, fire_error **err)
{
    g_assert(writer->filled == writer->count);
    writer->filled = 0;
    putc_unlocked('\n', writer->spool->file);
    return spool_check(writer->spool, err);
}

bool writer_finish(Writer *writer, fire_error **err)
{
    g_autoptr(Database) database = spool_finish(writer->spool, err) ? database_new(err) : NULL;
    if (!database)
        return false;

    g_autofree char *sql = g_strdup_printf(
        "COPY (FROM read_csv('%s', auto_detect = false, header = false, parallel = false,"
        " delim = ',', quote = '\"', escape = '\"', new_line = '\\n', nullstr = 'NULL',"
        " allow_quoted_nulls = false, max_line_size = %d, buffer_size = %d, columns = {%s}))"
        " TO '/dev/fd/%d' (%s, USE_TMP_FILE false); SELECT 'done'",
        writer->spool->path, MAX_ROW_BYTES, 2 * MAX_ROW_BYTES, writer->columns->str,
        writer->descriptor, writer->format->options);
    g_autoptr(ResultRows) done = rows_query(database, sql, err);
    if (!done) {
        error_prefix(err, "cannot write %s", writer->path);
        return false;
    }
    if (g_fsync(writer->descriptor) != 0 || g_rename(writer->draft, writer->path) != 0)
        return fail_to_write(writer, err);
    g_clear_pointer(&writer->draft, g_free);
    return true;
}
