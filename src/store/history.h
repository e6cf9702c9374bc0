/* One person's reviews and events, as choices. Every call needs a transaction. */
#pragma once

#include "rank/choices.h"
#include "store/store.h"

/** The choice's own `item` is not set. */
typedef void ChoiceVisitor(void *context, const char *item, Choice choice);

/** Visits them all, in no order: also the reviews that --min-reviews left out of the fit. */
bool store_each_choice(Store *store, int64_t generation, const char *user, ChoiceVisitor *visit,
                       void *context, fire_error **err);
