/* The order of `--order rating`. */
#pragma once

#include "rank/top_items.h"
#include "rating/model.h"

/** Fills `best` with the positions of the best of `items` (each may be NULL) that pass the test, in
 *  order, for the user and the assumptions of `pair`. It predicts every item. */
void rank_by_rating(const Model *model, const Pair *pair, const Profile *const *items, size_t count,
                    ItemTest *test, const void *context, TopItems *best);

/** Do stated needs count for more in the order than they do in the score? */
bool rank_favours_needs(const Model *model);
