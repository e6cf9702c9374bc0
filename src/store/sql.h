/* SQL, for the files of this folder. */
#pragma once

#include "store/connection.h"

#include <sqlite3.h>

struct Store {
    sqlite3 *database;
    char *path;             /* As the user gave it. */
    GHashTable *statements; /* Prepared once, and found by the address of their text. */
    Stamp stamp;
    int format;        /* As of the latest transaction. */
    gint64 wait_until; /* See store_limit_wait. */
};

/** A parameter, which must outlive its query. */
typedef struct {
    int type;
    int64_t integer;
    double real;
    const void *bytes;
    size_t size;
} Value;

#define VALUES(...) ((const Value[]){__VA_ARGS__})

static inline Value sql_integer(int64_t integer)
{
    return (Value){SQLITE_INTEGER, .integer = integer};
}

static inline Value sql_real(double real)
{
    return (Value){SQLITE_FLOAT, .real = real};
}

/** NULL is SQL's. */
static inline Value sql_text(const char *text)
{
    return (Value){SQLITE_TEXT, .bytes = text};
}

static inline Value sql_blob(const void *bytes, size_t size)
{
    return (Value){SQLITE_BLOB, .bytes = size ? bytes : "", .size = size};
}

/** A statement under way. A failure ends its rows, and waits for query_ok. */
typedef struct {
    Store *store;
    sqlite3_stmt *statement;
    fire_error *error;
} Query;

/** `sql` must be a literal, with as many parameters as there are `values`. */
Query query_start(Store *store, const char *sql, const Value *values);
void query_clear(Query *query);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Query, query_clear)

/** Moves to the next row, if there is one. */
bool query_next(Query *query);
bool query_ok(Query *query, fire_error **err);

/* The row's columns. Text and blobs last until the next row. */

int64_t query_integer(const Query *query, int column);
double query_real(const Query *query, int column);
const void *query_blob(const Query *query, int column, size_t *size);

/** NULL for SQL's. Text that is not UTF-8 reads as "", and fails the query. */
const char *query_text(Query *query, int column);

/** Runs a statement whose rows, if it has any, are of no interest. */
bool store_run(Store *store, const char *sql, const Value *values, fire_error **err);

/** Runs several, with no parameters. */
bool store_run_script(Store *store, const char *sql, fire_error **err);

/** The first column of the first row, or 0 if there is no row. */
bool store_integer(Store *store, const char *sql, const Value *values, int64_t *integer,
                   fire_error **err);

/** Puts one of SQLite's result codes into the user's terms. Returns false. */
bool store_fail(const Store *store, int status, fire_error **err);

/** Orders two int64_t, for sorting and searching. */
static inline int compare_row_ids(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}
