/* A set of items' numbers. */
#pragma once

#include "rank/choices.h"

typedef GHashTable ItemSet;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ItemSet, g_hash_table_unref)

/** Whether it was new. */
static inline bool item_set_add(ItemSet *set, uint32_t item)
{
    return g_hash_table_add(set, GUINT_TO_POINTER(item));
}

static inline ItemSet *item_set_of(History history)
{
    ItemSet *set = g_hash_table_new(NULL, NULL);
    for (size_t c = 0; c < history.count; c++)
        item_set_add(set, history.rows[c].item);
    return set;
}

/** An ItemTest. */
static inline bool item_set_lacks(const void *set, uint32_t item)
{
    return !g_hash_table_contains((ItemSet *)set, GUINT_TO_POINTER(item));
}
