/* The report's figures as tables of text, the same for the terminal and the page. */
#pragma once

#include "base/json.h"

/** An array of {"id", "title", "note", "rows"}. A row is an array of strings, and the first is the
 *  heading. A table, column or row with no figure is left out. */
json_t *tables_of(const json_t *report);

/** A line, for g_free, on what was measured; NULL if that was only sheets. */
char *tables_caption(const json_t *report);
