#include "table/database.h"

#include <arrow-adbc/adbc.h>
#include <arrow-adbc/adbc_driver_manager.h>

AdbcStatusCode duckdb_adbc_init(int version, void *driver, struct AdbcError *error);

struct Database {
    struct AdbcDatabase handle;
    struct AdbcConnection connection;
};

struct ResultRows {
    struct AdbcStatement statement;
    struct ArrowArrayStream stream;
    struct ArrowSchema schema;
    struct ArrowArray batch;
    int64_t row;
};

/* One thread keeps the rows in order, and is faster than what reads them. A query never fetches
 * an extension or leaves files behind. */
static const char *const settings[][2] = {
    {"threads", "1"},
    {"autoinstall_known_extensions", "false"},
    {"autoload_known_extensions", "false"},
    {"temp_directory", ""},
    {"arrow_large_buffer_size", "true"},
};

/* DuckDB writes "Kind Error: what happened", then advice about its own options. */
static bool fail_with(const char *message, fire_error **err)
{
    message = message ? message : "DuckDB failed";
    if (strstr(message, "Out of Memory Error") || strstr(message, "bad_alloc"))
        return fail(err, FIRE_NO_MEMORY, "out of memory");

    const char *label = strstr(message, " Error: ");
    const char *cause = label ? label + strlen(" Error: ") : message;
    g_autofree char *line = g_strndup(cause, MIN(strcspn(cause, "\n"), 300));
    g_autoptr(GRegex) spool =
        g_regex_new("(file )?['\"]/dev/fd/\\d+['\"]", G_REGEX_CASELESS, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(line, -1);
    g_autofree char *plain = g_regex_replace_literal(spool, valid, -1, 0, "the file", 0, NULL);
    return fail(err, strstr(message, "Could not write") ? FIRE_IO : FIRE_BAD_INPUT, "%s", plain);
}

static bool adbc_ok(AdbcStatusCode status, struct AdbcError *error, fire_error **err)
{
    bool ok = status == ADBC_STATUS_OK || fail_with(error->message, err);
    if (error->release)
        error->release(error);
    *error = (struct AdbcError){0};
    return ok;
}

/* Calls an ADBC function, whose last argument is its error. */
#define CALL(function, ...) adbc_ok(function(__VA_ARGS__, &error), &error, err)

Database *database_new(fire_error **err)
{
    struct AdbcError error = {0};
    g_autoptr(Database) database = g_new0(Database, 1);
    if (!CALL(AdbcDatabaseNew, &database->handle) ||
        !CALL(AdbcDriverManagerDatabaseSetInitFunc, &database->handle, duckdb_adbc_init))
        return NULL;
    for (size_t s = 0; s < G_N_ELEMENTS(settings); s++)
        if (!CALL(AdbcDatabaseSetOption, &database->handle, settings[s][0], settings[s][1]))
            return NULL;
    if (!CALL(AdbcDatabaseInit, &database->handle) ||
        !CALL(AdbcConnectionNew, &database->connection) ||
        !CALL(AdbcConnectionInit, &database->connection, &database->handle))
        return NULL;
    return g_steal_pointer(&database);
}

void database_free(Database *database)
{
    if (!database)
        return;
    if (database->connection.private_data)
        AdbcConnectionRelease(&database->connection, NULL);
    if (database->handle.private_data)
        AdbcDatabaseRelease(&database->handle, NULL);
    g_free(database);
}

void sql_append_quoted(GString *sql, char quote, const char *text)
{
    g_string_append_c(sql, quote);
    for (; *text; text++) {
        if (*text == quote)
            g_string_append_c(sql, quote);
        g_string_append_c(sql, *text);
    }
    g_string_append_c(sql, quote);
}

static bool stream_ok(ResultRows *rows, int status, fire_error **err)
{
    return status == 0 || fail_with(rows->stream.get_last_error(&rows->stream), err);
}

ResultRows *rows_query(Database *database, const char *sql, fire_error **err)
{
    struct AdbcError error = {0};
    g_autoptr(ResultRows) rows = g_new0(ResultRows, 1);
    if (!CALL(AdbcStatementNew, &database->connection, &rows->statement) ||
        !CALL(AdbcStatementSetSqlQuery, &rows->statement, sql) ||
        !CALL(AdbcStatementExecuteQuery, &rows->statement, &rows->stream, NULL) ||
        !stream_ok(rows, rows->stream.get_schema(&rows->stream, &rows->schema), err))
        return NULL;
    return g_steal_pointer(&rows);
}

void rows_free(ResultRows *rows)
{
    if (!rows)
        return;
    if (rows->batch.release)
        rows->batch.release(&rows->batch);
    if (rows->schema.release)
        rows->schema.release(&rows->schema);
    if (rows->stream.release)
        rows->stream.release(&rows->stream);
    if (rows->statement.private_data)
        AdbcStatementRelease(&rows->statement, NULL);
    g_free(rows);
}

static size_t rows_columns(const ResultRows *rows)
{
    return (size_t)rows->schema.n_children;
}

bool rows_next(ResultRows *rows, fire_error **err)
{
    for (rows->row++; rows->row >= rows->batch.length; rows->row = 0) {
        if (rows->batch.release)
            rows->batch.release(&rows->batch);
        rows->batch = (struct ArrowArray){0};
        if (!stream_ok(rows, rows->stream.get_next(&rows->stream, &rows->batch), err) ||
            !rows->batch.release)
            return false;
    }
    return true;
}

/* An Arrow array of large strings or lists is a validity bitmap and 64-bit offsets, into its bytes
 * or its child. Returns NULL for SQL's NULL, and else the element's offset and the next. */
static const int64_t *bounds_at(const struct ArrowArray *array, int64_t index)
{
    const uint8_t *valid = array->buffers[0];
    const int64_t *offsets = array->buffers[1];
    int64_t at = array->offset + index;
    return !valid || valid[at / 8] >> at % 8 & 1 ? offsets + at : NULL;
}

static CellBytes text_at(const struct ArrowSchema *schema, const struct ArrowArray *array,
                         int64_t index)
{
    g_assert(schema->format[0] == 'U');
    const int64_t *bounds = bounds_at(array, index);
    if (!bounds)
        return (CellBytes){0};
    size_t length = (size_t)(bounds[1] - bounds[0]);
    return (CellBytes){length ? (const char *)array->buffers[2] + bounds[0] : "", length};
}

CellBytes rows_value(const ResultRows *rows, size_t column)
{
    return text_at(rows->schema.children[column], rows->batch.children[column], rows->row);
}

size_t rows_list_length(const ResultRows *rows, size_t column)
{
    g_assert(g_str_equal(rows->schema.children[column]->format, "+L"));
    const int64_t *bounds = bounds_at(rows->batch.children[column], rows->row);
    return bounds ? (size_t)(bounds[1] - bounds[0]) : 0;
}

CellBytes rows_list_value(const ResultRows *rows, size_t column, size_t index)
{
    const struct ArrowArray *list = rows->batch.children[column];
    return text_at(rows->schema.children[column]->children[0], list->children[0],
                   *bounds_at(list, rows->row) + (int64_t)index);
}

static GStrv copy_row(const ResultRows *rows)
{
    g_autoptr(GStrvBuilder) row = g_strv_builder_new();
    for (size_t c = 0; c < rows_columns(rows); c++) {
        CellBytes value = rows_value(rows, c);
        if (!value.bytes)
            break;
        g_strv_builder_take(row, g_strndup(value.bytes, value.length));
    }
    return g_strv_builder_end(row);
}

GPtrArray *database_fetch(Database *database, const char *sql, fire_error **err)
{
    g_autoptr(ResultRows) rows = rows_query(database, sql, err);
    if (!rows)
        return NULL;

    g_autoptr(fire_error) failure = NULL;
    g_autoptr(GPtrArray) result = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    while (rows_next(rows, &failure))
        g_ptr_array_add(result, copy_row(rows));
    if (!failure)
        return g_steal_pointer(&result);
    error_propagate(err, g_steal_pointer(&failure));
    return NULL;
}
