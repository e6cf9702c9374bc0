/* The order of `--order rating`. */
#pragma once

#include "rank/ranker.h"
#include "rank/top_items.h"

/** Fills `best` with the positions of the best of `items` (each may be NULL) that pass the test, in
 *  order, for the user and the assumptions of `pair`. It predicts every item. */
void rank_by_rating(const Model *model, const Pair *pair, const Profile *const *items, size_t count,
                    ItemTest *test, const void *context, TopItems *best);

/** Whether the ranker's bounds hold for this model and these assumptions, and can spare any item.
 */
bool rating_is_bounded(const Model *model, const Pair *pair);

/** The numbers of the ranker's items that pass the test and could be among the best `wanted` of
 *  rank_by_rating, in the order of their ids. Needs rating_is_bounded. */
GArray *rating_shortlist(const Ranker *ranker, const Pair *pair, size_t wanted, ItemTest *test,
                         const void *context);

/** Do stated needs count for more in the order than they do in the score? */
bool rank_favours_needs(const Model *model);
