/* How each format says to read its spool. table.c does the reading. */
#pragma once

#include "table/database.h"
#include "table/format.h"
#include "table/spool.h"

enum { MAX_COLUMNS = 16384 }; /* As in a spreadsheet. */

/** A record that the query leaves out, because it could not be parsed. */
typedef struct {
    size_t record; /* From 1, among all records. */
    size_t lines;
    bool merged; /* Its lines may have been meant as rows of their own. */
    const char *flaw;
} Reject;

typedef struct {
    Database *database;
    Spool *spool;
    const TableFormat *format;

    /* The rest is filled by one of the functions below. */
    char *kind;
    GPtrArray *names;
    bool has_header;

    /* The query's first column is NULL for a good record, '' for an empty line, or else the
     * record's flaw. The cells follow, and perhaps text that is in no cell. */
    GString *sql;
    size_t preamble; /* Records above the data, the header among them. */
    bool delimited;  /* The cells are as the file has them, line breaks and all. */
    GArray *rejects; /* In order. */
    size_t unclosed; /* The record where a quote opens that never closes, or 0. */
} Scan;

bool scan_csv(Scan *scan, fire_error **err);
bool scan_json(Scan *scan, fire_error **err);
bool scan_parquet(Scan *scan, fire_error **err);

/** Replaces the spool with a sheet's cells, as CSV. */
bool scan_workbook(Scan *scan, fire_error **err);
