/* The changes of some items, as the JSON of docs/insights.md. */
#pragma once

#include "insights/item_changes.h"
#include "insights/period.h"

/** `changes` has an ItemChanges for each item's number, or NULL where it has not changed. Lists
 * those that lie in the period and whose item is in `set`, the most important first. */
json_t *change_list(const TopicSource *source, RowSet set, const GPtrArray *changes, Period period,
                    fire_error **err);
