/* Erasure: deleting, remembering not to take back, and clearing the file's bytes. */
#pragma once

#include "data/reviews.h"
#include "store/store.h"

/** Deletes a user's reviews, an item's or those with both, from every generation, with their LLM
 *  answers and every checkpoint, and leaves tombstones. The caller must refresh the live profiles.
 *  It does store_erase_events too, which sets *events. Sets *found to whether there was anything to
 * delete. Needs a transaction. */
bool store_erase(Store *store, const char *user, const char *item, size_t *events, bool *found,
                 fire_error **err);

/** The same for `reviews`, which are in the store and all have this review_id. */
bool store_erase_reviews(Store *store, const Reviews *reviews, const char *id, fire_error **err);

/** Sets *erased if there has been an erasure of this id or, if it is NULL, of this user and item.
 */
bool store_erased_before(Store *store, const char *user, const char *item, const char *id,
                         bool *erased, fire_error **err);

/** Sets *erased if the review is a copy of one that was erased, or has its id. */
bool store_was_erased(Store *store, const Reviews *reviews, size_t row, bool *erased,
                      fire_error **err);

/** The same, and also if it may be as old as the erasure of its
 *  user, its item or its pair. A live review is new, and so is one dated after the erasure. */
bool store_is_erased(Store *store, const Reviews *reviews, size_t row, bool *erased,
                     fire_error **err);

/** Sets *needed to whether deleted words may still be in the file. */
bool store_needs_scrub(Store *store, bool *needed, fire_error **err);

/** Rewrites the file and empties its log, so that nothing deleted is left in either. */
bool store_scrub(Store *store, fire_error **err);

/** Removes from a set of phrases those that a mention in the generation uses. */
bool store_strike_used_phrases(Store *store, int64_t generation, GHashTable *phrases,
                               fire_error **err);
