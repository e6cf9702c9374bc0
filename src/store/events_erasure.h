/* The erasure of events and of the catalog's items. Every call needs a transaction. */
#pragma once

#include "data/events.h"
#include "store/store.h"

/** Deletes a user's events, an item's or those with both, and sets *count to how many the project
 *  has lost. An item with no user leaves the catalog too. The caller leaves their tombstone. */
bool store_erase_events(Store *store, const char *user, const char *item, size_t *count,
                        fire_error **err);

/** For each event, whether it may be as old as the erasure of its user, its item or its pair. One
 *  that is live and has no time is new, unless it is a copy of an erased one. For g_free. */
bool *store_find_erased_events(Store *store, const Events *events, fire_error **err);

bool store_item_is_erased(Store *store, const char *item, bool *erased, fire_error **err);
