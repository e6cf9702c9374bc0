#include "edit/versions.h"

#include "data/identity.h"
#include "store/reviews.h"

/* A name that comes with the added reviews goes before the stored one. */
static bool append_added(Reviews *all, const Reviews *added, fire_error **err)
{
    for (size_t r = 0; r < added->count; r++) {
        if (!reviews_add_from(all, added, r, err))
            return false;
        const char *name = added->item_names->pdata[added->rows[r].item];
        if (name)
            all->item_names->pdata[all->rows[all->count - 1].item] =
                g_string_chunk_insert_const(all->texts, name);
    }
    return true;
}

static bool list_replaced(const Reviews *all, size_t stored, const size_t *replacements,
                          Reviews *replaced, fire_error **err)
{
    for (size_t r = 0; r < stored; r++)
        if (replacements[r] != NO_ROW && !reviews_add_from(replaced, all, r, err))
            return false;
    return true;
}

/* The last `count` of the reviews that stay. The stored ones have the first claim to an id. */
static Reviews *last_staying(const Reviews *all, const size_t *replacements, size_t count,
                             fire_error **err)
{
    g_autoptr(Reviews) staying = reviews_without_replaced(all, replacements, err);
    if (!staying)
        return NULL;
    reviews_make_ids_unique(staying);
    g_autoptr(Reviews) last = reviews_new();
    for (size_t r = staying->count - count; r < staying->count; r++)
        if (!reviews_add_from(last, staying, r, err))
            return NULL;
    return g_steal_pointer(&last);
}

Reviews *versions_choose(Store *store, int64_t generation, const Reviews *added, Reviews *replaced,
                         VersionCounts *counts, fire_error **err)
{
    g_autoptr(Reviews) all = store_replaceable(store, generation, added, err);
    if (!all || !append_added(all, added, err))
        return NULL;
    size_t stored = all->count - added->count, staying = 0;
    g_autofree size_t *replacements = reviews_find_replacements(all, stored, err);
    if (!replacements || !list_replaced(all, stored, replacements, replaced, err))
        return NULL;

    for (size_t r = 0; r < all->count; r++)
        if (replacements[r] == NO_ROW)
            staying += r >= stored;
        else
            ++*(replacements[r] > r ? &counts->replaced : &counts->outdated);
    return last_staying(all, replacements, staying, err);
}
