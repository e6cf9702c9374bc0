#include "table/table.h"

#include "table/formula.h"
#include "table/input.h"
#include "table/scan.h"

struct Table {
    char *name;
    Scan scan;
    ResultRows *rows;
    GString *text;  /* The row's cells, each ending in NUL; then its flaw, if it has one. */
    size_t *starts; /* Of each cell. */

    size_t records; /* Read so far. */
    size_t line, next_line;
    size_t rejects_read;
    size_t merged_lines; /* Of the last reject, still to be given as rows. */
};

static bool start(Table *table, const char *path, const TableFormat *format, fire_error **err)
{
    static bool (*const scans[])(Scan *, fire_error **) = {
        [INPUT_DELIMITED] = scan_csv,
        [INPUT_JSON] = scan_json,
        [INPUT_PARQUET] = scan_parquet,
        [INPUT_WORKBOOK] = scan_workbook,
    };
    InputKind kind;
    Scan *scan = &table->scan;
    scan->spool = input_spool(path, format->encoding, &kind, err);
    scan->database = scan->spool ? database_new(err) : NULL;
    scan->format = format;
    bool planned = scan->database && scans[kind](scan, err);
    scan->format = NULL;
    if (!planned)
        return false;

    table->starts = g_new0(size_t, scan->names->len);
    return table_rewind(table, err);
}

Table *table_open(const char *path, const TableFormat *format, fire_error **err)
{
    g_autoptr(Table) table = g_new0(Table, 1);
    table->name = g_utf8_make_valid(g_str_equal(path, "-") ? "standard input" : path, -1);
    table->scan.names = g_ptr_array_new_with_free_func(g_free);
    table->scan.sql = g_string_new(NULL);
    table->scan.rejects = g_array_new(FALSE, FALSE, sizeof(Reject));
    table->text = g_string_new(NULL);
    if (start(table, path, format ? format : &(TableFormat){0}, err))
        return g_steal_pointer(&table);
    error_prefix(err, "%s", table->name);
    return NULL;
}

void table_free(Table *table)
{
    if (!table)
        return;
    rows_free(table->rows);
    database_free(table->scan.database);
    spool_free(table->scan.spool);
    g_ptr_array_unref(table->scan.names);
    g_string_free(table->scan.sql, TRUE);
    g_array_unref(table->scan.rejects);
    g_string_free(table->text, TRUE);
    g_free(table->scan.kind);
    g_free(table->starts);
    g_free(table->name);
    g_free(table);
}

bool table_rewind(Table *table, fire_error **err)
{
    table->records = table->rejects_read = table->merged_lines = 0;
    table->next_line = 1;
    rows_free(table->rows);
    table->rows = rows_query(table->scan.database, table->scan.sql->str, err);
    return table->rows;
}

const char *table_name(const Table *table)
{
    return table->name;
}

const char *table_kind(const Table *table)
{
    return table->scan.kind;
}

bool table_has_header(const Table *table)
{
    return table->scan.has_header;
}

size_t table_columns(const Table *table)
{
    return table->scan.names->len;
}

const char *table_column_name(const Table *table, size_t column)
{
    return table->scan.names->pdata[column];
}

static size_t count_breaks(CellBytes value)
{
    size_t breaks = 0;
    for (size_t i = 0; i < value.length; i++)
        breaks += value.bytes[i] == '\n';
    return breaks;
}

/* Undoes the two ways in which CSV tells a spreadsheet that a cell is text: '=1 and ="007".
 * Returns where the text starts, which for a database's NULL, \N, is at its end. */
static size_t unguard(char *cell)
{
    if (g_str_equal(cell, "\\N"))
        return 2;
    if (*cell == '\'')
        return starts_like_formula(cell);
    char *closing = g_str_has_prefix(cell, "=\"") ? strchr(cell + 2, '"') : NULL;
    if (!closing || closing[1])
        return 0;
    *closing = '\0';
    return 2;
}

static void keep_cell(Table *table, size_t column, CellBytes value)
{
    while (value.length && g_ascii_isspace(value.bytes[value.length - 1]))
        value.length--;
    for (; value.length && g_ascii_isspace(*value.bytes); value.length--)
        value.bytes++;

    size_t start = table->text->len;
    g_string_append_len(table->text, value.bytes, (gssize)value.length);
    char *cell = table->text->str + start;
    for (char *nul; (nul = memchr(cell, '\0', value.length));)
        *nul = ' ';
    table->starts[column] = start + (table->scan.delimited ? unguard(cell) : 0);
    g_string_append_c(table->text, '\0');
}

/* Leaves every cell empty, and returns a copy of the flaw. */
static const char *keep_flaw(Table *table, CellBytes flaw)
{
    memset(table->starts, 0, table_columns(table) * sizeof *table->starts);
    g_string_append_c(table->text, '\0');
    return g_string_append_len(table->text, flaw.bytes, (gssize)flaw.length)->str + 1;
}

/* The reject that comes next in the file, if one does. Each line of a merged one is a row. */
static const Reject *next_reject(Table *table)
{
    const GArray *rejects = table->scan.rejects;
    if (table->merged_lines) {
        table->merged_lines--;
        return &g_array_index(rejects, Reject, table->rejects_read - 1);
    }
    if (table->rejects_read == rejects->len)
        return NULL;
    const Reject *reject = &g_array_index(rejects, Reject, table->rejects_read);
    if (reject->record > table->records + 1)
        return NULL;

    table->rejects_read++;
    table->records++;
    *(reject->merged ? &table->merged_lines : &table->next_line) += reject->lines - 1;
    return reject;
}

static bool keep_cells(Table *table, size_t count, fire_error **err)
{
    for (size_t c = 0; c + 1 < rows_columns(table->rows); c++) {
        CellBytes value = rows_value(table->rows, c + 1);
        if (table->text->len + value.length > MAX_ROW_BYTES)
            return fail(err, FIRE_BAD_INPUT, "row %zu is longer than the limit of %d MB",
                        table->line, MAX_ROW_BYTES / 1000000);
        if (table->scan.delimited)
            table->next_line += count_breaks(value);
        if (c < count)
            keep_cell(table, c, value);
    }
    return true;
}

/* *flaw becomes "" for an empty line. */
static bool next_record(Table *table, const char **flaw, fire_error **err)
{
    g_string_truncate(table->text, 0);
    table->line = table->next_line++;
    const Reject *reject = next_reject(table);
    if (reject) {
        *flaw = keep_flaw(table, (CellBytes){reject->flaw, strlen(reject->flaw)});
        return true;
    }
    if (table->scan.unclosed && table->records + 1 >= table->scan.unclosed)
        return fail(err, FIRE_BAD_INPUT,
                    "a quote on line %zu or just below it never closes; is the file cut short?",
                    table->line);
    if (!rows_next(table->rows, err))
        return false;

    table->records++;
    CellBytes state = rows_value(table->rows, 0);
    *flaw = state.bytes ? keep_flaw(table, state) : NULL;
    return keep_cells(table, *flaw ? 0 : table_columns(table), err);
}

bool table_next_or_flaw(Table *table, const char **flaw, fire_error **err)
{
    while (next_record(table, flaw, err))
        if (table->records > table->scan.preamble && (!*flaw || **flaw))
            return true;
    error_prefix(err, "%s", table->name);
    return false;
}

bool table_next(Table *table, fire_error **err)
{
    const char *flaw;
    if (!table_next_or_flaw(table, &flaw, err))
        return false;
    return !flaw || fail(err, FIRE_BAD_INPUT, "%s:%zu: %s", table->name, table->line, flaw);
}

const char *table_cell(const Table *table, size_t column)
{
    return table->text->str + table->starts[column];
}

bool table_row_is_empty(const Table *table)
{
    for (size_t c = 0; c < table_columns(table); c++)
        if (*table_cell(table, c))
            return false;
    return true;
}

size_t table_line(const Table *table)
{
    return table->line;
}

char *table_place(const Table *table)
{
    return g_strdup_printf("%s:%zu", table->name, table->line);
}
