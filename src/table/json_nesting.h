/* Where a JSON document keeps its records. A structure is as DuckDB's json_structure gives it: the
 * same objects, with the name of a type for each plain value and one member in each array. */
#pragma once

#include "base/json.h"
#include "table/format.h"

/** Records are sought no deeper. */
enum { MAX_NESTINGS = 5 };

/** One step inwards, to the records or towards them. */
typedef struct {
    const char *key; /* The member to go on with, or NULL for every member. */
    bool listed;     /* Such a member is a list, each of whose elements is meant. */
} Nesting;

/** Returns false if what has this structure is a record already. The key is the structure's. */
bool nesting_find(json_t *structure, const TableFormat *format, Nesting *nesting);

/** Whether it has a list or map of values for each column, as pandas writes by default. */
bool structure_is_by_column(json_t *structure, const TableFormat *format);
