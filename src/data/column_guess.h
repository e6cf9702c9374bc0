/* Finds a column by the name that was typed, or by its usual names and its values. */
#pragma once

#include "base/options.h"
#include "data/sample.h"

/** The column that is most plausible for a list of column_aliases.h, or NO_COLUMN, among those not
 *  in taken[count]. One with values beats an empty one, and one whose values are of the list's kind
 *  (dates for "time") beats one whose values are not. *rival is another that is as plausible. */
size_t column_guess(const Sample *sample, const char *list, const size_t *taken, size_t count,
                    size_t *rival);

/** Whether most of the column's values are not of the list's kind. */
bool column_is_unreadable(const Sample *sample, const char *list, size_t column);

bool column_is_among(size_t column, const size_t *columns, size_t count);

/** The column with that name, or at that position from 1. `option` is for the message. */
bool column_named(const Table *table, const char *name, Option option, size_t *column,
                  fire_error **err);

/** Whether two names differ only in case, spaces and punctuation. */
bool column_names_match(const char *typed, const char *name);

/** The table's names, quoted, for a message. Free it. */
char *columns_listed(const Table *table);
