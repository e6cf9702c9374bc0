/* Which of the reviews that are being added take the place of stored ones, and which come too late.
 */
#pragma once

#include "data/reviews.h"
#include "store/store.h"

typedef struct {
    size_t replaced; /* Reviews that gave way to a later version. */
    size_t outdated; /* Added ones that are older than the version that the project has. */
} VersionCounts;

/** Copies into `replaced` the generation's reviews that `added` take the place of. Gives
 *  those of `added` that stay, with their ids and whatever an edit left out. Needs a transaction.
 */
Reviews *versions_choose(Store *store, int64_t generation, const Reviews *added, Reviews *replaced,
                         VersionCounts *counts, fire_error **err);
