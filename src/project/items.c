#include "project/items.h"

#include "base/memory.h"

#include <stdatomic.h>

/* Holders are counted here and not by GLib, whose atomics ThreadSanitizer cannot see. */
struct Items {
    atomic_int holders;
    ItemList list;
    GHashTable *entries; /* By the number of their row. */
};

typedef struct {
    atomic_int holders;
    StoredProfile stored;
} Entry;

static void release_entry(void *data)
{
    Entry *entry = data;
    if (--entry->holders)
        return;
    g_free(entry->stored.id);
    g_free(entry->stored.name);
    g_free(entry->stored.profile);
    g_free(entry);
}

Items *items_ref(Items *items)
{
    items->holders++;
    return items;
}

void items_unref(Items *items)
{
    if (!items || --items->holders)
        return;
    g_hash_table_unref(items->entries);
    g_free(items->list.ids);
    g_free(items->list.names);
    g_free(items->list.profiles);
    g_free(items);
}

static bool add_item(Items *items, GenerationRef ref, int64_t row, const Items *before,
                     fire_error **err)
{
    Entry *known = before ? g_hash_table_lookup(before->entries, &row) : NULL;
    Entry *entry = known ? known : g_new0(Entry, 1);
    entry->holders++;
    StoredProfile *stored = &entry->stored;
    if (!known && !store_profile_at(ref, row, stored, err)) {
        release_entry(entry);
        return false;
    }
    if (!g_hash_table_replace(items->entries, &stored->row, entry))
        return store_damaged(ref.store, "an item is listed twice", err);

    ItemList *list = &items->list;
    list->last_row = MAX(list->last_row, row);
    list->ids[list->count] = stored->id;
    list->names[list->count] = stored->name;
    list->profiles[list->count++] = stored->profile;
    return true;
}

Items *items_load(GenerationRef ref, const Items *before, fire_error **err)
{
    g_autoptr(GArray) rows = store_item_rows(ref, err);
    if (!rows)
        return NULL;

    g_autoptr(Items) items = g_new(Items, 1);
    *items =
        (Items){1,
                {0, try_new(const char *, rows->len, err), try_new(const char *, rows->len, err),
                 try_new(const Profile *, rows->len, err)},
                g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, release_entry)};
    if (!items->list.ids || !items->list.names || !items->list.profiles)
        return NULL;
    for (size_t r = 0; r < rows->len; r++)
        if (!add_item(items, ref, g_array_index(rows, int64_t, r), before, err))
            return NULL;
    return g_steal_pointer(&items);
}

const ItemList *items_list(const Items *items)
{
    return &items->list;
}
