/* Finds which of a file's other columns are categories, and gives its reviews their values. */
#pragma once

#include "data/columns.h"
#include "data/reviews.h"

typedef struct AttributeColumns AttributeColumns;

/** The candidates are those of --attribute-column, or else all that have no role. */
AttributeColumns *attribute_columns_new(const Table *table, const size_t roles[ROLES],
                                        const fire_options *options, fire_error **err);
void attribute_columns_free(AttributeColumns *columns);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AttributeColumns, attribute_columns_free)

/** Notes the table's current row, which became the next review. */
bool attribute_columns_add_row(AttributeColumns *columns, const Table *table, fire_error **err);

/** Sets the attributes of the reviews from row `first` on, and gives their names as an array. */
json_t *attribute_columns_apply(const AttributeColumns *columns, Reviews *reviews, size_t first,
                                const fire_options *options);
