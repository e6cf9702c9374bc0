/* Lists as a table, with a row for each entry. */
#pragma once

#include "base/json.h"
#include "table/writer.h"

Writer *list_table_new(const char *path, bool brief, fire_error **err);

/** `entry` is one of `recommend`'s answer. */
bool list_table_add(Writer *writer, const json_t *entry, bool brief, fire_error **err);
