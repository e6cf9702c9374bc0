/* Turns people's files into reviews. */
#pragma once

#include "base/options.h"
#include "data/reviews.h"

/** Reads the files (a list that ends in NULL) as one set, and warns of rows that it skips.
 *  Unless `report` is NULL, *report becomes what `fire inspect --json` prints. */
Reviews *reviews_read(const char *const *paths, const fire_options *options, json_t **report,
                      fire_error **err);

/** Reads an array of {user, item, rating, text}, each perhaps with id, item_name, time and
 *  attributes. Ratings are from 1 to 5. Nothing is skipped: one bad review fails them all, by its
 * position. */
Reviews *reviews_from_json(const json_t *array, fire_error **err);
