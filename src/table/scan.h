/* How each format says to read its spool. table.c does the reading. */
#pragma once

#include "table/database.h"
#include "table/format.h"
#include "table/quoting.h"
#include "table/spool.h"

enum { MAX_COLUMNS = 16384 }; /* As in a spreadsheet. */

typedef struct {
    Database *database; /* NULL for delimited text and workbooks. */
    Spool *spool;
    const TableFormat *format;

    /* The rest is filled by one of the functions below. */
    char *kind;
    GPtrArray *names;
    bool has_header;

    /* With a database. The query's first column is NULL for a good record, '' for an empty line, or
     * else the record's flaw. Its second is the list of cells. */
    GString *sql;

    /* Without one. */
    Dialect dialect;
    size_t preamble; /* Records above the data, the header among them. */
    bool delimited;  /* The spool is the user's own text, lines and all. */
} Scan;

bool scan_csv(Scan *scan, fire_error **err);
bool scan_json(Scan *scan, fire_error **err);
bool scan_parquet(Scan *scan, fire_error **err);

/** Replaces the spool with a sheet's cells, as CSV. */
bool scan_workbook(Scan *scan, fire_error **err);
