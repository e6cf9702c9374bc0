/* Columns whose names do not say whether they are the item's or the review's: "name", "title",
 * "author". */
#pragma once

#include "data/roles.h"
#include "data/sample.h"

/** Corrects the guesses in `columns` by the values. Fails where only the user can say. */
bool item_columns_settle(const Sample *sample, const fire_options *options, size_t columns[ROLES],
                         fire_error **err);
