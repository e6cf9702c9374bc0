/* The parts of the scan of delimited text that a workbook's scan borrows. */
#pragma once

#include "table/header.h"
#include "table/scan.h"

/** Looks at the first records. */
TableHeader csv_find_header(FILE *file, Dialect dialect, const TableFormat *format);

/** Fills in the scan's names, preamble and dialect. */
bool csv_plan(Scan *scan, Dialect dialect, const TableHeader *header, fire_error **err);
