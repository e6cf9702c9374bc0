/* The events in a project. Every call needs a transaction, unless it says otherwise. */
#pragma once

#include "data/events.h"
#include "store/store.h"

/** The source of events that are added live. A fit's is its generation. */
enum { LIVE_SOURCE = 0 };

/** As events_sort leaves them. */
Events *store_events(Store *store, fire_error **err);

/** Adds the events that were added live to `events`. */
bool store_live_events(Store *store, Events *events, fire_error **err);

/** How many people chose both items, by a review in the generation or an event of kind `least` or
 *  stronger. It stops at `most`, and its time grows with the people who chose `rarer`. */
bool store_count_both(Store *store, int64_t generation, const char *rarer, const char *other,
                      EventKind least, int64_t most, int64_t *people, fire_error **err);

/** Saves an event of a fit. */
bool store_put_event(Store *store, int64_t source, const Events *events, size_t row,
                     fire_error **err);

/** Lists such an event's user under its item. Each pair needs this once. */
bool store_index_event(Store *store, int64_t source, const Events *events, size_t row,
                       fire_error **err);

/** Saves a live event, and sets *added to whether the project lacked it. */
bool store_add_event(Store *store, const Events *events, size_t row, bool *added, fire_error **err);

/** Brings the number that store_counts gives up to date, after deletions. */
bool store_recount_events(Store *store, fire_error **err);

/** Makes a fit's events count in place of the last fit's. */
bool store_set_event_source(Store *store, int64_t source, fire_error **err);

/** Deletes the events that no longer count, in transactions of its own. The caller must hold the
 *  lock of lock.h. */
bool store_sweep_events(Store *store, fire_error **err);
