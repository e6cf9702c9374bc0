#include "store/item_changes.h"

#include "base/memory.h"
#include "insights/change_search.h"
#include "store/reviews.h"
#include "store/sql.h"

#include <math.h>

bool store_put_changes(GenerationRef ref, const char *item, const ItemChanges *changes,
                       fire_error **err)
{
    return store_run(ref.store,
                     isnan(changes->p) ? "DELETE FROM changes WHERE item = ? AND generation = ?"
                                       : "REPLACE INTO changes VALUES (?, ?, ?, ?)",
                     VALUES(sql_text(item), sql_integer(ref.generation), sql_real(changes->p),
                            sql_blob(changes, item_changes_size(changes))),
                     err);
}

bool store_saved_changes(GenerationRef ref, const char *item, ItemChanges **changes,
                         fire_error **err)
{
    g_auto(Query) query =
        query_start(ref.store, "SELECT bytes FROM changes WHERE item = ? AND generation = ?",
                    VALUES(sql_text(item), sql_integer(ref.generation)));
    *changes = NULL;
    if (!query_next(&query))
        return query_ok(&query, err);
    size_t size;
    const void *bytes = query_blob(&query, 0, &size);
    *changes = item_changes_from_bytes(bytes, size, ref.aspects);
    return *changes || store_damaged(ref.store, "an item's changes are malformed", err);
}

bool store_refresh_changes(GenerationRef ref, const Aspects *aspects, const KeyphraseCounts *usual,
                           const char *item, fire_error **err)
{
    g_autoptr(Findings) findings =
        store_findings(ref.store, ref.generation, NULL, item, ref.aspects, err);
    g_autofree uint32_t *rows = findings ? try_new(uint32_t, findings->reviews->count, err) : NULL;
    if (!rows)
        return false;
    for (uint32_t r = 0; r < findings->reviews->count; r++)
        rows[r] = r;
    TopicSource source = {findings->reviews, findings->mentions, aspects, usual, .threads = 1};
    g_autofree ItemChanges *changes =
        item_changes_find(&source, (RowSet){rows, findings->reviews->count}, err);
    return changes && store_put_changes(ref, item, changes, err);
}

bool store_changes_level(GenerationRef ref, double *level, fire_error **err)
{
    const Value *values = VALUES(sql_integer(ref.generation), sql_real(LARGEST_CHANGE_P));
    int64_t tested;
    if (!store_integer(ref.store, "SELECT count(*) FROM changes WHERE generation = ?", values,
                       &tested, err))
        return false;
    g_auto(Query) query =
        query_start(ref.store, "SELECT p FROM changes WHERE generation = ? AND p <= ?", values);
    g_autoptr(GArray) small = g_array_new(false, false, sizeof(double));
    while (query_next(&query))
        g_array_append_vals(small, &(double){query_real(&query, 0)}, 1);
    *level = changes_level(small, (size_t)tested);
    return query_ok(&query, err);
}
