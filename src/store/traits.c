#include "store/traits.h"

#include "store/catalog.h"
#include "store/reviews.h"
#include "store/sql.h"

/* An item with more reviews waits until they have grown by a hundredth, so that an addition reads
 * a hundred of them on average. */
enum { ALWAYS_FRESH = 300, GROWTH = 100 };

static bool aspects_are_below(const Traits *traits, size_t count)
{
    for (size_t t = 0; t < traits->count; t++)
        if (traits->rows[t].aspect >= count && traits->rows[t].aspect != NO_ASPECT)
            return false;
    return true;
}

static Traits *traits_column(const Query *query, int column, size_t aspects, fire_error **err)
{
    size_t size;
    const void *data = query_blob(query, column, &size);
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    g_autoptr(Traits) traits = traits_from_bytes(bytes, NULL);
    if (traits && aspects_are_below(traits, aspects))
        return g_steal_pointer(&traits);
    store_damaged(query->store, "an item's traits are malformed", err);
    return NULL;
}

Traits *store_traits(GenerationRef ref, const char *item, fire_error **err)
{
    g_auto(Query) query =
        query_start(ref.store, "SELECT bytes FROM traits WHERE item = ? AND generation = ?",
                    VALUES(sql_text(item), sql_integer(ref.generation)));
    if (query_next(&query))
        return traits_column(&query, 0, ref.aspects, err);
    return query_ok(&query, err) ? traits_new() : NULL;
}

bool store_put_traits(GenerationRef ref, const char *item, const Traits *traits, fire_error **err)
{
    g_autoptr(GBytes) bytes = traits_to_bytes(traits);
    return store_run(ref.store, "REPLACE INTO traits VALUES (NULL, ?, ?, ?, 0, ?)",
                     VALUES(sql_text(item), sql_integer(ref.generation),
                            sql_integer(traits->reviews),
                            sql_blob(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes))),
                     err);
}

bool store_refresh_traits(GenerationRef ref, const KeyphraseCounts *usual, const char *item,
                          fire_error **err)
{
    g_autoptr(Findings) latest = store_latest_findings(ref.store, ref.generation, item,
                                                       MOST_TRAIT_REVIEWS, ref.aspects, err);
    g_autoptr(Catalog) catalog = latest ? store_catalog_item(ref.store, item, err) : NULL;
    if (!catalog)
        return false;
    size_t count = latest->reviews->count;
    if (count == 0)
        return store_run(ref.store, "DELETE FROM traits WHERE item = ? AND generation = ?",
                         VALUES(sql_text(item), sql_integer(ref.generation)), err);

    g_autofree uint32_t *rows = g_new(uint32_t, count);
    for (uint32_t r = 0; r < count; r++)
        rows[r] = r;
    g_autoptr(Traits) traits = traits_find(
        (TraitSource){usual, latest->reviews, latest->mentions, catalog}, rows, count, err);
    return traits && store_put_traits(ref, item, traits, err);
}

bool store_count_unread(GenerationRef ref, const char *item, size_t added, bool *stale,
                        fire_error **err)
{
    int64_t fresh = 0;
    bool ok = store_integer(
        ref.store,
        "UPDATE traits SET unread = unread + ? WHERE item = ? AND generation = ?"
        " RETURNING reviews > ? AND unread * ? < reviews",
        VALUES(sql_integer((int64_t)added), sql_text(item), sql_integer(ref.generation),
               sql_integer(ALWAYS_FRESH), sql_integer(GROWTH)),
        &fresh, err);
    *stale = !fresh;
    return ok;
}
