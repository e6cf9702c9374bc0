/* Which part of the split a review is in. It needs a transaction. */
#pragma once

#include "data/reviews.h"
#include "store/store.h"

/** PART_NONE if the generation has no review of that item by that user. */
bool store_part_of(Store *store, int64_t generation, const char *user, const char *item, Part *part,
                   fire_error **err);
