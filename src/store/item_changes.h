/* Items' changes in a project. Every call needs a transaction. */
#pragma once

#include "insights/item_changes.h"
#include "store/profiles.h"

bool store_put_changes(GenerationRef ref, const char *item, const ItemChanges *changes,
                       fire_error **err);

/** Sets *changes, for g_free, to what store_put_changes saved, whatever its p; or to NULL. */
bool store_saved_changes(GenerationRef ref, const char *item, ItemChanges **changes,
                         fire_error **err);

/** Finds them again from the stored reviews. */
bool store_refresh_changes(GenerationRef ref, const Aspects *aspects, const KeyphraseCounts *usual,
                           const char *item, fire_error **err);

/** Sets *changes, for g_free; to NULL if the item has not changed. *level must start as NaN: it
 * keeps changes_level for later calls in the same transaction. */
bool store_changes(GenerationRef ref, const char *item, double *level, ItemChanges **changes,
                   fire_error **err);
