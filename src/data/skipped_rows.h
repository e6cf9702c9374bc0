/* Accounts for the rows that do not become reviews. */
#pragma once

#include "base/options.h"
#include "table/table.h"

typedef enum {
    SKIP_MALFORMED,
    SKIP_NO_RATING,
    SKIP_BAD_RATING,
    SKIP_OUT_OF_SCALE,
    SKIP_NO_ITEM,
    SKIP_NO_USER,
    SKIP_BAD_KIND,
    SKIP_DUPLICATE,
    SKIP_UNPUBLISHED,
    SKIP_WHERE,
    SKIP_CAUSES,
} SkipCause;

typedef struct {
    size_t rows;
    size_t skipped[SKIP_CAUSES];
    char *examples[SKIP_CAUSES]; /* The first of each cause: "reviews.csv:41: rating is ...". */
} SkippedRows;

void skipped_rows_clear(SkippedRows *skips);

void skipped_rows_add(SkippedRows *skips, SkipCause cause, const char *file, size_t line,
                      const char *format, ...) G_GNUC_PRINTF(5, 6);

/** The example of the cause that took most rows, or NULL. */
const char *skipped_rows_main_example(const SkippedRows *skips);

/** One warning for each cause, and another if they add up to many. */
void skipped_rows_warn(const SkippedRows *skips, const fire_options *options);

/** Sets "skipped" and "examples", each an object by cause. */
void skipped_rows_describe(const SkippedRows *skips, json_t *report);

/** Whether the table's current row is one that a spreadsheet adds below the data: a word such as
 *  "Total", and then only numbers. */
bool row_is_total(const Table *table);
