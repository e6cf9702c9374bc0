/* --where COLUMN=VALUE. A row must match in every column named, with any of that column's values.
 */
#pragma once

#include "base/options.h"
#include "table/table.h"

typedef struct Filter Filter;

Filter *filter_new(const Table *table, const fire_options *options, fire_error **err);
void filter_free(Filter *filter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Filter, filter_free)

/** A column in which the table's current row does not match, or NO_COLUMN. Case does not count. */
size_t filter_mismatch(const Filter *filter, const Table *table);
