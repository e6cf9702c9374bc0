/* Makes a review of its cells, wherever they came from. */
#pragma once

#include "data/reviews.h"
#include "data/roles.h"

/** Fails if a cell is beyond its limit. */
bool compose_check(const char *const cells[ROLES], fire_error **err);

/** Adds `review`, which has its rating, time and part, with the ids and text of `cells`.
 *  A missing cell is "". */
bool compose_review(Reviews *reviews, Review review, const char *const cells[ROLES],
                    fire_error **err);
