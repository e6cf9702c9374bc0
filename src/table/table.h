/* Reads a tabular file, a row at a time, as text. */
#pragma once

#include "base/error.h"
#include "table/format.h"

typedef struct Table Table;

/** CSV, TSV, JSON, JSON Lines, Parquet or xlsx, perhaps gzipped; "-" is standard input.
 *  `format` may be NULL. Errors start with the file's name. */
Table *table_open(const char *path, const TableFormat *format, fire_error **err);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/** The path, or "standard input". */
const char *table_name(const Table *table);

/** For people: "CSV with semicolons", "JSON Lines". */
const char *table_kind(const Table *table);

bool table_has_header(const Table *table);
size_t table_columns(const Table *table);

/** A member of a nested object is named "author.id". A key that stands beside a JSON reply's list
 *  is named "outer.id", and is a column only if the format knows that name. Where records are
 *  kept under their ids, that key is "outer.member"; where lists of them are, "outer.list". */
const char *table_column_name(const Table *table, size_t column);

/** Moves to the next row. Returns false at the end, or on failure with *err set. Empty lines are
 *  passed over; a row that cannot be parsed is a failure. */
bool table_next(Table *table, fire_error **err);

/** The same, except that such a row is given too, with no cells and *flaw saying what is wrong. */
bool table_next_or_flaw(Table *table, const char **flaw, fire_error **err);

/** Goes back to before the first row. */
bool table_rewind(Table *table, fire_error **err);

/** Without the white space around it, and valid until the next row. A missing cell is "". */
const char *table_cell(const Table *table, size_t column);

bool table_row_is_empty(const Table *table);

/** The line where the row starts or, in a format without lines, its number. */
size_t table_line(const Table *table);

/** The file's name and table_line, for messages: "reviews.csv:41". Free it. */
char *table_place(const Table *table);
