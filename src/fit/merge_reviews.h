/* Which reviews a fit works on. */
#pragma once

#include "base/options.h"
#include "data/reviews.h"
#include "store/store.h"

/** A hash of all that a review's file said of it. */
uint64_t review_digest(const Reviews *reviews, size_t row);

/** The reviews of `read` that were not erased or since replaced, then those added live. One that
 *  the project holds already keeps its id. If `read` is NULL, all that the project holds.
 *  Takes over `read`. Needs a transaction, which `head` describes. */
Reviews *merge_reviews(Store *store, const Head *head, Reviews *read, const fire_options *options,
                       fire_error **err);
