#include "query/scope_changes.h"

#include "insights/change_search.h"
#include "store/item_changes.h"

#include <math.h>

static bool read_stored(const ReviewScope *scope, GPtrArray *changes, fire_error **err)
{
    GenerationRef ref = generation_in(scope->access->generation, scope->access->store);
    double level;
    if (!store_changes_level(ref, &level, err))
        return false;
    for (uint32_t i = 0; i < changes->len; i++) {
        g_autofree ItemChanges *saved = NULL;
        if (!store_saved_changes(ref, string_table_text(scope->findings->reviews->items, i), &saved,
                                 err))
            return false;
        if (saved && saved->count && saved->p <= level)
            changes->pdata[i] = g_steal_pointer(&saved);
    }
    return true;
}

static double level_of(const GPtrArray *all)
{
    g_autoptr(GArray) small = g_array_new(false, false, sizeof(double));
    size_t tested = 0;
    for (size_t i = 0; i < all->len; i++) {
        double p = ((const ItemChanges *)all->pdata[i])->p;
        tested += !isnan(p);
        if (p <= LARGEST_CHANGE_P)
            g_array_append_val(small, p);
    }
    return changes_level(small, tested);
}

static bool find_afresh(const ReviewScope *scope, const fire_options *options, GPtrArray *changes,
                        fire_error **err)
{
    const Findings *shop = scope->shop;
    TopicSource source = scope->source;
    source.reviews = shop->reviews;
    source.mentions = shop->mentions;
    g_autoptr(GPtrArray) all = item_changes_find_all(&source, options, err);
    double level = all ? level_of(all) : NAN;
    for (uint32_t i = 0; all && i < changes->len; i++) {
        const char *id = string_table_text(scope->findings->reviews->items, i);
        void **own = &all->pdata[string_table_find(shop->reviews->items, id)];
        if (((const ItemChanges *)*own)->p <= level)
            changes->pdata[i] = g_steal_pointer(own);
    }
    return all != NULL;
}

/* A merged aspect's shift goes under the name that it has now. */
static void follow_merges(const ReviewScope *scope, ItemChanges *changes)
{
    for (size_t c = 0; changes && c < changes->count; c++)
        for (size_t s = 0; s < changes->rows[c].shift_count; s++) {
            uint16_t *aspect = &changes->rows[c].shifts[s].aspect;
            *aspect = *aspect == NO_ASPECT ? NO_ASPECT : scope->merged_into[*aspect];
        }
}

GPtrArray *scope_changes(const ReviewScope *scope, const fire_options *options, fire_error **err)
{
    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(changes, (int)string_table_count(scope->findings->reviews->items));
    if (!(scope->shop ? find_afresh(scope, options, changes, err)
                      : read_stored(scope, changes, err)))
        return NULL;
    for (size_t i = 0; i < changes->len; i++)
        follow_merges(scope, changes->pdata[i]);
    return g_steal_pointer(&changes);
}
