/* The order in which items are recommended. */
#pragma once

#include "rating/model.h"

/** Writes the positions of the best `wanted` of `items` (each may be NULL) for the user and the
 *  assumptions of `pair`, best first. `wanted` is at most `count`. Ties keep their order. */
bool rank_items(const Model *model, const Pair *pair, const Profile *const *items, size_t count,
                size_t wanted, uint32_t *best, fire_error **err);

/** Do stated needs count for more in the order than they do in the score? */
bool rank_favours_needs(const Model *model);
