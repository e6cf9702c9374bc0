/* Every item's profile in memory, for ranking. Threads share it, and it lasts while any holds it.
 */
#pragma once

#include "store/profiles.h"

/** In the order of their ids. */
typedef struct {
    size_t count;
    const char **ids, **names; /* A name may be NULL. */
    const Profile **profiles;
    int64_t last_row; /* A profile that changes later gets a higher one. */
} ItemList;

typedef struct Items Items;

/** `before` is NULL, or an earlier state of the same edition: what has not changed is shared. */
Items *items_load(GenerationRef ref, const Items *before, fire_error **err);
Items *items_ref(Items *items);
void items_unref(Items *items);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Items, items_unref)

const ItemList *items_list(const Items *items);
