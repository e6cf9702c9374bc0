#include "table/table.h"

#include "table/formula.h"
#include "table/input.h"
#include "table/row_flaws.h"
#include "table/scan.h"

#include <errno.h>

struct Table {
    char *name;
    Scan scan;
    ResultRows *rows; /* One of these two is NULL. */
    Records *records;

    GString *text;  /* The row's cells, each ending in NUL. */
    size_t *starts; /* Of each cell. */
    size_t cells;   /* A short row has fewer than there are columns. */
    char *flaw;     /* "" for an empty line. */
    size_t line, records_read;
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
    if (!scan->spool)
        return false;
    if (kind == INPUT_JSON || kind == INPUT_PARQUET) {
        scan->database = database_new(err);
        if (!scan->database)
            return false;
    }
    scan->format = format;
    bool planned = scans[kind](scan, err);
    scan->format = NULL;
    if (!planned)
        return false;
    if (scan->names->len > MAX_COLUMNS)
        return fail(err, FIRE_BAD_INPUT, "it has more than the limit of %d columns", MAX_COLUMNS);

    table->starts = g_new0(size_t, scan->names->len);
    return table_rewind(table, err);
}

Table *table_open(const char *path, const TableFormat *format, fire_error **err)
{
    g_autoptr(Table) table = g_new0(Table, 1);
    table->name = g_utf8_make_valid(g_str_equal(path, "-") ? "standard input" : path, -1);
    table->scan.names = g_ptr_array_new_with_free_func(g_free);
    table->scan.sql = g_string_new(NULL);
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
    records_free(table->records);
    database_free(table->scan.database);
    spool_free(table->scan.spool);
    g_ptr_array_unref(table->scan.names);
    g_string_free(table->scan.sql, TRUE);
    g_free(table->flaw);
    g_string_free(table->text, TRUE);
    g_free(table->scan.kind);
    g_free(table->starts);
    g_free(table->name);
    g_free(table);
}

bool table_rewind(Table *table, fire_error **err)
{
    const Scan *scan = &table->scan;
    table->records_read = 0;
    g_clear_pointer(&table->rows, rows_free);
    g_clear_pointer(&table->records, records_free);
    if (scan->database)
        table->rows = rows_query(scan->database, scan->sql->str, err);
    else
        table->records = records_new(scan->spool->file, scan->dialect);
    return table->rows || table->records;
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

static void keep_cell(Table *table, CellBytes value)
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
    table->starts[table->cells++] = start + (table->scan.delimited ? unguard(cell) : 0);
    g_string_append_c(table->text, '\0');
}

static bool fail_for_length(const Table *table, const char *doubt, fire_error **err)
{
    return fail(err, FIRE_BAD_INPUT, "row %zu is longer than the limit of %d MB%s", table->line,
                MAX_ROW_BYTES / 1000000, doubt);
}

static bool next_from_database(Table *table, fire_error **err)
{
    if (!rows_next(table->rows, err))
        return false;
    table->line = table->records_read;
    CellBytes flaw = rows_value(table->rows, 0);
    table->flaw = g_strndup(flaw.bytes, flaw.length);
    size_t count = table->flaw ? 0 : MIN(rows_list_length(table->rows, 1), table_columns(table));
    for (size_t c = 0; c < count; c++) {
        CellBytes value = rows_list_value(table->rows, 1, c);
        if (table->text->len + value.length > MAX_ROW_BYTES)
            return fail_for_length(table, "", err);
        keep_cell(table, value);
    }
    return true;
}

/* A code fence, from a table that was copied out of a page, counts as one. */
static bool is_empty_line(const GString *line)
{
    return strspn(line->str, " `") == line->len;
}

static bool next_from_text(Table *table, fire_error **err)
{
    const Scan *scan = &table->scan;
    Record *record = records_next(table->records);
    if (!record)
        return ferror(scan->spool->file) &&
               fail(err, FIRE_IO, "cannot read its temporary copy: %s", g_strerror(errno));
    table->line = scan->delimited ? record->line : table->records_read;
    if (record->state == RECORD_TOO_LONG)
        return fail_for_length(table, ", or a quote in it never closes", err);
    if (record->state == RECORD_UNCLOSED)
        return fail(err, FIRE_BAD_INPUT,
                    "a quote on line %zu or just below it never closes; is the file cut short?",
                    table->line);

    if (is_empty_line(record->first_line))
        table->flaw = g_strdup("");
    else if (scan->delimited)
        table->flaw = row_find_flaw(record, scan->dialect, table_columns(table));
    size_t count = table->flaw ? 0 : MIN(cells_count(&record->cells), table_columns(table));
    for (size_t c = 0; c < count; c++) {
        const char *cell = cells_at(&record->cells, c);
        keep_cell(table, (CellBytes){cell, strlen(cell)});
    }
    return true;
}

static bool next_record(Table *table, fire_error **err)
{
    g_string_truncate(table->text, 0);
    g_clear_pointer(&table->flaw, g_free);
    table->cells = 0;
    table->records_read++;
    return (table->rows ? next_from_database : next_from_text)(table, err);
}

bool table_next_or_flaw(Table *table, const char **flaw, fire_error **err)
{
    while (next_record(table, err)) {
        *flaw = table->flaw;
        if (table->records_read > table->scan.preamble && (!*flaw || **flaw))
            return true;
    }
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
    return column < table->cells ? table->text->str + table->starts[column] : "";
}

bool table_row_is_empty(const Table *table)
{
    for (size_t c = 0; c < table->cells; c++)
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
