/* What is wrong with a record that does not fit its header, in the terms of whoever saved it. */
#pragma once

#include "table/records.h"

#define MIXED_SEPARATORS "the header is separated by %s, but rows by %s; use one separator in both"
#define ONE_CELL_ADVICE "use the export as it was downloaded, or split it with Text to Columns"

/** Returns the flaw, for g_free, or NULL. A line whose only fault is that its inner quotes are not
 *  doubled gets its proper cells. A record may lack its last cells, or have more that are blank. */
char *row_find_flaw(Record *record, Dialect dialect, size_t width);
