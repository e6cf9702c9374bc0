/* Finds items' changes. docs/insights.md gives the method. */
#pragma once

#include "base/options.h"
#include "insights/item_changes.h"

/** `set` has all of one item's reviews. */
ItemChanges *item_changes_find(const TopicSource *source, RowSet set, fire_error **err);

/** An ItemChanges for each item, by its number. `options` gives the progress function. */
GPtrArray *item_changes_find_all(const TopicSource *source, const fire_options *options,
                                 fire_error **err);
