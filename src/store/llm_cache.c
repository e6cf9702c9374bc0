#include "store/llm_cache.h"

#include "store/sql.h"

bool store_answer(Store *store, const char *key, char **text, fire_error **err)
{
    g_auto(Query) query =
        query_start(store, "SELECT text FROM answers WHERE key = ?", VALUES(sql_text(key)));
    *text = query_next(&query) ? g_strdup(query_text(&query, 0)) : NULL;
    return *text || query_ok(&query, err);
}

bool store_put_answer(Store *store, const LlmEntry *entry, fire_error **err)
{
    const LlmOwner *owner = &entry->owner;
    const char *sql =
        owner->review && !owner->item
            ? "REPLACE INTO answers SELECT ?1, user, item, 1, ?2 FROM reviews WHERE id = ?3"
            : "REPLACE INTO answers VALUES (?1, ?4, ?5, ?3 != 0, ?2)";
    return store_run(store, sql,
                     VALUES(sql_text(entry->key), sql_text(entry->text), sql_integer(owner->review),
                            sql_text(owner->user), sql_text(owner->item)),
                     err);
}

bool store_drop_naming(Store *store, const char *name, fire_error **err)
{
    return store_run(store,
                     "DELETE FROM answers WHERE user IS NULL AND item IS NULL"
                     " AND instr(lower(text), lower(?))",
                     VALUES(sql_text(name)), err);
}

bool store_count_tickets(Store *store, const char *file, int64_t *count, fire_error **err)
{
    return store_integer(
        store, "SELECT count(*) FROM answers WHERE json_valid(text) AND text ->> 'file' = ?",
        VALUES(sql_text(file)), count, err);
}
