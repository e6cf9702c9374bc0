/* Writes an xlsx workbook (ECMA-376), a cell at a time. Text is never taken for a formula, a number
 * or a date. */
#pragma once

#include "base/error.h"

typedef struct XlsxWriter XlsxWriter;

XlsxWriter *xlsx_writer_new(void);
void xlsx_writer_free(XlsxWriter *writer);

/** The sheet's first row is its header. A name that spreadsheets refuse gives way to "Sheet2" or
 * the like. */
bool xlsx_writer_add_sheet(XlsxWriter *writer, const char *name, size_t columns, fire_error **err);

/* Each fills the row's next cell; NULL leaves it empty. */
void xlsx_writer_text(XlsxWriter *writer, const char *text);
void xlsx_writer_number(XlsxWriter *writer, const char *digits);

/** Fails if the row is beyond what a spreadsheet can hold. */
bool xlsx_writer_end_row(XlsxWriter *writer, fire_error **err);

bool xlsx_writer_save(XlsxWriter *writer, const char *path, fire_error **err);
