/* --where COLUMN=VALUE. A row must match in every column named, with any of that column's values.
 */
#pragma once

#include "base/options.h"
#include "table/table.h"

typedef struct Where Where;

Where *where_new(const Table *table, const fire_options *options, fire_error **err);
void where_free(Where *where);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Where, where_free)

bool where_tests(const Where *where, size_t column);

/** A column in which the table's current row does not match, or NO_COLUMN. Case does not count. */
size_t where_mismatch(const Where *where, const Table *table);
