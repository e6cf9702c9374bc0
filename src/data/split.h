/* Divides reviews 8:1:1 into training, validation and test rows. */
#pragma once

#include "base/options.h"
#include "data/reviews.h"

/** Sets every part and fold, by --min-reviews, --split and --split-seed. No rating has a say, and a
 * text only in keeping one user's copies of it together. Refuses a set that nothing can be learned
 *  from: too few reviews, or ratings that are all the same. */
bool reviews_split(Reviews *reviews, const fire_options *options, fire_error **err);

/** The same, but it refuses none: for reviews that come with events or a catalog. */
bool reviews_split_any(Reviews *reviews, const fire_options *options, fire_error **err);
