#include "edit/follow_traits.h"

#include "base/memory.h"
#include "store/item_changes.h"
#include "store/reviews.h"
#include "store/traits.h"

#include <math.h>

/* Traits come from an item's latest reviews, but changes from all of them. So that an addition's
 * cost does not grow, a large item's changes are found again only when it has grown by this factor.
 */
static const double GROWTH_STEP = 1.05;

enum { TRAITS = 1 << 0, CHANGES = 1 << 1 };

static bool refresh(Store *store, Generation *generation, const char *item, unsigned what,
                    fire_error **err)
{
    const KeyphraseCounts *usual;
    GenerationRef ref = generation_in(generation, store);
    if (!generation_keyphrase_counts(generation, store, &usual, err))
        return false;
    return !usual || ((!(what & TRAITS) || store_refresh_traits(ref, usual, item, err)) &&
                      (!(what & CHANGES) ||
                       store_refresh_changes(ref, generation->aspects, usual, item, err)));
}

static bool count_reviews(GenerationRef ref, const char *item, size_t *count, fire_error **err)
{
    g_autofree Profile *profile = NULL;
    bool ok = store_profile(ref, OWNER_ITEM, item, &profile, NULL, err);
    *count = profile ? profile->reviews : 0;
    return ok;
}

bool traits_drop_replaced(GenerationRef ref, const Reviews *reviews, size_t row, fire_error **err)
{
    const char *item = review_item(reviews, row);
    g_autofree ItemChanges *kept = NULL;
    size_t count;
    return count_reviews(ref, item, &count, err) &&
           (count <= MOST_TRAIT_REVIEWS || store_saved_changes(ref, item, &kept, err)) &&
           store_drop_review(ref.store, &reviews->rows[row], err) &&
           (!kept || store_put_changes(ref, item, kept, err));
}

static double step_of(size_t reviews)
{
    return floor(log((double)reviews) / log(GROWTH_STEP));
}

static bool follow_item(Store *store, Generation *generation, const char *item, size_t added,
                        fire_error **err)
{
    GenerationRef ref = generation_in(generation, store);
    bool stale;
    size_t count;
    if (!store_count_unread(ref, item, added, &stale, err) ||
        !count_reviews(ref, item, &count, err))
        return false;
    bool was_large = count > MOST_TRAIT_REVIEWS + added;
    bool changes_stale = was_large ? step_of(count) > step_of(count - added) : stale;
    return refresh(store, generation, item, (stale ? TRAITS : 0) | (changes_stale ? CHANGES : 0),
                   err);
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

    for (uint32_t i = 0; i < items; i++)
        if (!follow_item(store, generation, string_table_text(added->items, i), counts[i], err))
            return false;
    return true;
}

bool traits_follow_deletions(Store *store, Generation *generation, const Reviews *gone,
                             fire_error **err)
{
    for (uint32_t i = 0; i < string_table_count(gone->items); i++)
        if (!refresh(store, generation, string_table_text(gone->items, i), TRAITS | CHANGES, err))
            return false;
    return true;
}
