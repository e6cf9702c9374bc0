/* Copies a file to a spool, in the one form that the scans expect. */
#pragma once

#include "table/spool.h"

/** A review at its limit, with room for escapes and for the other columns. */
enum { MAX_ROW_BYTES = 8 * 1000 * 1000 };

typedef enum { INPUT_DELIMITED, INPUT_JSON, INPUT_PARQUET, INPUT_WORKBOOK } InputKind;

/** Unzips gzip. Text becomes UTF-8 with no NUL, no BOM and "\n" after every line. DuckDB passes
 *  over empty lines, so each gets a space. */
Spool *input_spool(const char *path, const char *encoding, InputKind *kind, fire_error **err);
