/* The items that most need their owner's attention. */
#pragma once

#include "insights/item_changes.h"

/** An array of up to `most`, the worst first, each with its top complaint. `changes` is as for
 *  change_list. */
json_t *worst_items(const TopicSource *source, RowSet set, const GPtrArray *changes, size_t most,
                    fire_error **err);
