/* DuckDB in memory, through ADBC, for queries whose columns are text or lists of text. */
#pragma once

#include "base/error.h"

typedef struct Database Database;

Database *database_new(fire_error **err);
void database_free(Database *database);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Database, database_free)

/** Appends `text` as a string literal (quote '\'') or as a name (quote '"'). */
void sql_append_quoted(GString *sql, char quote, const char *text);

/** A streamed result. A database has one at a time. */
typedef struct ResultRows ResultRows;

/** Here and below, an error is FIRE_BAD_INPUT unless memory or the disk gave out. */
ResultRows *rows_query(Database *database, const char *sql, fire_error **err);
void rows_free(ResultRows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResultRows, rows_free)

/** Returns false at the end, or on failure with *err set. */
bool rows_next(ResultRows *rows, fire_error **err);

/** Not terminated, and valid until the next row. `bytes` is NULL for SQL's NULL. */
typedef struct {
    const char *bytes;
    size_t length;
} CellBytes;

CellBytes rows_value(const ResultRows *rows, size_t column);

/* The same for a column of lists. */
size_t rows_list_length(const ResultRows *rows, size_t column);
CellBytes rows_list_value(const ResultRows *rows, size_t column, size_t index);

/** A whole result, each row a GStrv that ends before its first NULL. */
GPtrArray *database_fetch(Database *database, const char *sql, fire_error **err);
