/* A generation's traits, by item. Deleting a review deletes its item's. Every call needs a
 * transaction. */
#pragma once

#include "aspects/traits.h"
#include "store/profiles.h"

/** They are empty if the item has none. */
Traits *store_traits(GenerationRef ref, const char *item, fire_error **err);

bool store_put_traits(GenerationRef ref, const char *item, const Traits *traits, fire_error **err);

/** Finds an item's traits again from what the project holds now. */
bool store_refresh_traits(GenerationRef ref, const KeyphraseCounts *usual, const char *item,
                          fire_error **err);

/** Counts more reviews of the item, and sets *stale if its traits should now be found again. */
bool store_count_unread(GenerationRef ref, const char *item, size_t added, bool *stale,
                        fire_error **err);
