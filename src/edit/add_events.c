#include "edit/add_events.h"

#include "store/catalog.h"
#include "store/events.h"
#include "store/events_erasure.h"

static bool put_profiles(GenerationRef ref, Owner owner, const StringTable *ids, fire_error **err)
{
    for (uint32_t n = 0; n < string_table_count(ids); n++)
        if (!store_put_empty_profile(ref, owner, string_table_text(ids, n), err))
            return false;
    return true;
}

bool add_events(GenerationRef ref, const Head *head, Events *events, json_t *counts,
                fire_error **err)
{
    for (size_t e = 0; e < events->count; e++)
        events->rows[e].live = true;
    g_autofree bool *erased =
        head->erasures ? store_find_erased_events(ref.store, events, err) : NULL;
    if (head->erasures && !erased)
        return false;

    json_int_t added = 0, left_out = 0;
    for (size_t e = 0; e < events->count; e++) {
        bool is_new = false;
        if (erased && erased[e])
            left_out++;
        else if (!store_add_event(ref.store, events, e, &is_new, err))
            return false;
        added += is_new;
    }
    json_object_set_new(counts, "events",
                        json_pack("{sI sI sI}", "added", added, "known",
                                  (json_int_t)events->count - added - left_out, "erased_before",
                                  left_out));
    return put_profiles(ref, OWNER_USER, events->users, err) &&
           put_profiles(ref, OWNER_ITEM, events->items, err);
}

bool add_catalog(GenerationRef ref, const Catalog *catalog, json_t *counts, fire_error **err)
{
    json_int_t items = (json_int_t)string_table_count(catalog->items), changes = 0;
    for (uint32_t item = 0; item < items; item++) {
        bool changed;
        if (!store_update_item(ref.store, catalog, item, &changed, err) ||
            (changed &&
             !store_change_profile(ref, OWNER_ITEM, string_table_text(catalog->items, item), NULL,
                                   NULL, err)))
            return false;
        changes += changed;
    }
    json_object_set_new(counts, "catalog",
                        json_pack("{sI sI}", "changed", changes, "unchanged", items - changes));
    return put_profiles(ref, OWNER_ITEM, catalog->items, err);
}
