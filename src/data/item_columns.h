/* Columns whose names do not say whether they are the item's or the review's: "name", "title",
 * "author". */
#pragma once

#include "data/roles.h"
#include "data/sample.h"

/** Corrects the guesses in `columns` by the values. Fails where only the user can say. */
bool item_columns_settle(const Sample *sample, const fire_options *options, size_t columns[ROLES],
                         fire_error **err);

/** Whether each item has one value in the column, and some of them are fractions. */
bool column_looks_like_averages(const Sample *sample, const size_t columns[ROLES], size_t column);

/** Scrapers put the item's average beside the review's own rating, often under the better name.
 *  Corrects the guess of the rating, and its `rival` as column_guess gave it. */
void item_columns_pass_over_average(const Sample *sample, size_t columns[ROLES], size_t *rival);
