#include "edit/follow_traits.h"

#include "base/memory.h"
#include "store/item_changes.h"
#include "store/traits.h"

static bool refresh(Store *store, Generation *generation, const char *item, fire_error **err)
{
    const KeyphraseCounts *usual;
    GenerationRef ref = generation_in(generation, store);
    return generation_keyphrase_counts(generation, store, &usual, err) &&
           (!usual || (store_refresh_traits(ref, usual, item, err) &&
                       store_refresh_changes(ref, generation->aspects, usual, item, err)));
}

bool traits_follow_additions(Store *store, Generation *generation, const Reviews *added,
                             fire_error **err)
{
    size_t items = string_table_count(added->items);
    g_autofree size_t *counts = try_new(size_t, items, err);
    if (!counts)
        return false;
    for (size_t r = 0; r < added->count; r++)
        counts[added->rows[r].item]++;

    for (uint32_t i = 0; i < items; i++) {
        const char *item = string_table_text(added->items, i);
        bool stale;
        if (!store_count_unread(generation_in(generation, store), item, counts[i], &stale, err) ||
            (stale && !refresh(store, generation, item, err)))
            return false;
    }
    return true;
}

bool traits_follow_deletions(Store *store, Generation *generation, const Reviews *gone,
                             fire_error **err)
{
    for (uint32_t i = 0; i < string_table_count(gone->items); i++)
        if (!refresh(store, generation, string_table_text(gone->items, i), err))
            return false;
    return true;
}
