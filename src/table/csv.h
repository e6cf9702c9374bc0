/* The parts of the scan of delimited text. Other formats borrow some. */
#pragma once

#include "table/csv_source.h"
#include "table/header.h"
#include "table/scan.h"

/** Looks at the first records. */
bool csv_find_header(const Scan *scan, const Spool *spool, Dialect dialect, TableHeader *header,
                     fire_error **err);

/** Fills in the scan's names, preamble and query. */
void csv_plan(Scan *scan, Dialect dialect, const TableHeader *header);
