/* Writes CSV, JSON Lines, Parquet or xlsx, by the path's extension. */
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef enum { CELL_TEXT, CELL_INTEGER, CELL_REAL } CellType;

typedef struct {
    const char *name;
    CellType type;
} Heading;

typedef struct Writer Writer;

Writer *writer_new(const char *path, const Heading *headings, size_t count, fire_error **err);

/** The same, with a name for the sheet if the file is a workbook. */
Writer *writer_new_named(const char *path, const char *sheet, const Heading *headings, size_t count,
                         fire_error **err);

/** Starts another table. Fails unless the file is a workbook. */
bool writer_next_sheet(Writer *writer, const char *name, const Heading *headings, size_t count,
                       fire_error **err);

/** Without writer_finish, leaves `path` as it was. */
void writer_free(Writer *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Writer, writer_free)

/* Each fills the row's next cell. NULL and NaN are missing values. */
void writer_text(Writer *writer, const char *text);
void writer_integer(Writer *writer, int64_t number);
void writer_real(Writer *writer, double number);
void writer_time(Writer *writer, int64_t seconds); /* As text, in ISO 8601. 0 is missing. */
void writer_missing(Writer *writer);

bool writer_end_row(Writer *writer, fire_error **err);
bool writer_finish(Writer *writer, fire_error **err);
