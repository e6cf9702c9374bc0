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

/** changes_level, of the generation's items. */
bool store_changes_level(GenerationRef ref, double *level, fire_error **err);
