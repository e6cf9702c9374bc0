/* SQL that reads a spool of delimited text. */
#pragma once

#include "table/spool.h"

/** A separator that no text holds, which makes each line one cell. */
#define WHOLE_LINES '\x1f'

typedef struct {
    char separator;
    const char *quote, *escape; /* "" for none. */
} Dialect;

/** Appends a table expression with the text columns c0 to c(width - 1). A short row ends in NULLs.
 */
void csv_append_source(GString *sql, const Spool *spool, Dialect dialect, size_t width,
                       const char *more_options);

/** The same, with a column `extra` for what a record holds beyond its width. */
void csv_append_records(GString *sql, const Spool *spool, Dialect dialect, size_t width,
                        const char *more_options);
#define CSV_OVERFULL "trim(extra) <> ''"

#define FLAW_EXTRA_CELLS \
    "the row has more cells than the header; quote text that holds the separator"
