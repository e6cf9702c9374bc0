/* Where a JSON document keeps its records. A structure is as DuckDB's json_structure gives it: the
 * same objects, with the name of a type for each plain value and one member in each array. */
#pragma once

#include "base/json.h"
#include "table/format.h"

/** One step inwards. */
typedef struct {
    GString *pointer; /* JSON Pointer to what holds the records. */
    bool keyed;       /* That is an object, each of whose members is one, ... */
    bool listed;      /* ... or is a list of them. If not `keyed`, it is such a list itself. */
} Nesting;

/** Returns false if what has this structure is a record already. `pointer` must start empty. */
bool nesting_find(json_t *structure, const TableFormat *format, Nesting *nesting);

/** Whether it has a list or map of values for each column, as pandas writes by default. */
bool structure_is_by_column(json_t *structure, const TableFormat *format);

void json_pointer_append(GString *pointer, const char *key);
