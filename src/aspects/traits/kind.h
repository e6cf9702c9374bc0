/* What an item's own reviews call it. */
#pragma once

#include "aspects/traits/forms.h"
#include "data/reviews.h"

/** "tuner" or "pop filter", for g_free. NULL if they do not agree, or call every item that.
 *  `count` is how many reviews it has. */
char *item_kind(FormContext item, const Reviews *reviews, const GArray *candidates, size_t count);
