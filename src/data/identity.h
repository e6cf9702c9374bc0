/* Which review is which: their ids, and when one is a copy or an edit of another. */
#pragma once

#include "data/reviews.h"

#define NO_ROW SIZE_MAX
#define OUR_ID_PREFIX "fire-"

/** The id that people see: the given one, else the content id. Free it. */
char *review_id(const Reviews *reviews, size_t row);

/** "fire-" and a hash of the user, item, rating, time and text, so any fit of a file gives the
 * same. Free it. */
char *review_content_id(const Review *review, const char *user, const char *item);

/** Whether the same words, from the same user or from nobody, could only be the same review. */
bool review_is_distinctive(const Review *review);

/** For each row, the row that is a later version of it, or NO_ROW. The first `settled` rows do not
 *  replace one another. A later version keeps the earlier's id, unless it has a better one; one
 *  that is being added also keeps the date, user and attributes that it does not give. Free it. */
size_t *reviews_find_replacements(Reviews *reviews, size_t settled, fire_error **err);

/** Gives a new id to each review whose id an earlier review of its item has. */
void reviews_make_ids_unique(Reviews *reviews);

/** A copy with only the latest version of each review. */
Reviews *reviews_without_replaced(const Reviews *reviews, const size_t *replacements,
                                  fire_error **err);
