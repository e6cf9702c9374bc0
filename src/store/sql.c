#include "store/sql.h"

bool store_damaged(const Store *store, const char *what, fire_error **err)
{
    return fail(err, FIRE_BAD_INPUT,
                "%s is damaged (%s); restore a copy, or fit a new project from the review files",
                store->path, what);
}

bool store_fail(const Store *store, int status, fire_error **err)
{
    int cause = sqlite3_system_errno(store->database);
    const char *message = sqlite3_errmsg(store->database);
    switch (status) {
    case SQLITE_BUSY:
    case SQLITE_PROTOCOL:
        return fail(err, FIRE_BUSY, "%s is held by another process; try again", store->path);
    case SQLITE_NOMEM:
        return fail(err, FIRE_NO_MEMORY, "out of memory while using %s", store->path);
    case SQLITE_NOTADB:
        return fail(err, FIRE_BAD_INPUT, "%s is not a FIRE project", store->path);
    case SQLITE_READONLY:
        return fail(err, FIRE_IO, "cannot change %s: it or its folder is read-only", store->path);
    case SQLITE_FULL:
        return fail(err, FIRE_IO, "cannot write %s: the disk is full", store->path);
    case SQLITE_CORRUPT:
    case SQLITE_ERROR: /* Our statements are sound, so a table is not. */
        return store_damaged(store, message, err);
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        return fail(err, FIRE_IO, "cannot read or write %s: %s", store->path,
                    cause ? g_strerror(cause) : message);
    default:
        return fail(err, FIRE_BACKEND, "%s: %s", store->path, message);
    }
}

static int bind(sqlite3_stmt *statement, int number, const Value *value)
{
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, number, value->integer);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(statement, number, value->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text(statement, number, value->bytes, -1, SQLITE_STATIC);
    default:
        return sqlite3_bind_blob64(statement, number, value->bytes, value->size, SQLITE_STATIC);
    }
}

static int prepare(Store *store, const char *sql, sqlite3_stmt **statement)
{
    *statement = g_hash_table_lookup(store->statements, sql);
    if (*statement)
        return SQLITE_OK;
    int status =
        sqlite3_prepare_v3(store->database, sql, -1, SQLITE_PREPARE_PERSISTENT, statement, NULL);
    if (status == SQLITE_OK)
        g_hash_table_insert(store->statements, (char *)sql, *statement);
    return status;
}

Query query_start(Store *store, const char *sql, const Value *values)
{
    Query query = {store};
    int status = prepare(store, sql, &query.statement);
    int count = values ? sqlite3_bind_parameter_count(query.statement) : 0;
    for (int v = 0; status == SQLITE_OK && v < count; v++)
        status = bind(query.statement, v + 1, &values[v]);
    if (status != SQLITE_OK)
        store_fail(store, status, &query.error);
    return query;
}

void query_clear(Query *query)
{
    sqlite3_reset(query->statement);
    fire_error_free(query->error);
}

bool query_next(Query *query)
{
    if (query->error)
        return false;
    int status = sqlite3_step(query->statement);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        store_fail(query->store, status, &query->error);
    return status == SQLITE_ROW;
}

bool query_ok(Query *query, fire_error **err)
{
    return !query->error || error_propagate(err, g_steal_pointer(&query->error));
}

int64_t query_integer(const Query *query, int column)
{
    return sqlite3_column_int64(query->statement, column);
}

double query_real(const Query *query, int column)
{
    return sqlite3_column_double(query->statement, column);
}

const void *query_blob(const Query *query, int column, size_t *size)
{
    const void *bytes = sqlite3_column_blob(query->statement, column);
    *size = (size_t)sqlite3_column_bytes(query->statement, column);
    return bytes ? bytes : "";
}

const char *query_text(Query *query, int column)
{
    const char *text = (const char *)sqlite3_column_text(query->statement, column);
    if (!text || g_utf8_validate(text, sqlite3_column_bytes(query->statement, column), NULL))
        return text;
    store_damaged(query->store, "a text is not UTF-8", &query->error);
    return "";
}

bool store_run(Store *store, const char *sql, const Value *values, fire_error **err)
{
    g_auto(Query) query = query_start(store, sql, values);
    while (query_next(&query))
        continue;
    return query_ok(&query, err);
}

bool store_run_script(Store *store, const char *sql, fire_error **err)
{
    int status = sqlite3_exec(store->database, sql, NULL, NULL, NULL);
    return status == SQLITE_OK || store_fail(store, status, err);
}

bool store_integer(Store *store, const char *sql, const Value *values, int64_t *integer,
                   fire_error **err)
{
    g_auto(Query) query = query_start(store, sql, values);
    *integer = query_next(&query) ? query_integer(&query, 0) : 0;
    return query_ok(&query, err);
}
