/* Passes over delimited text, to find how it is quoted and which records are broken. */
#pragma once

#include "table/csv_source.h"
#include "table/scan.h"

/** Sets the dialect's quote and escape, and the scan's `rejects` and `unclosed`. */
bool quoting_find(Scan *scan, size_t width, Dialect *dialect, fire_error **err);
