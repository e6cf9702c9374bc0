#include "store/generations.h"

#include "base/memory.h"
#include "base/random.h"
#include "store/sql.h"

enum { SWEEP_ROWS = 20000 };

GBytes *json_to_bytes(const json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT);
    return g_bytes_new_with_free_func(text, strlen(text), free, text);
}

json_t *json_from_bytes(GBytes *bytes, fire_error **err)
{
    json_error_t error;
    json_t *value = json_loadb(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0, &error);
    return value ? value : fail_null(err, FIRE_BAD_INPUT, "the project is damaged: %s", error.text);
}

bool store_start_generation(Store *store, int64_t *generation, fire_error **err)
{
    return store_integer(store, "INSERT INTO generations DEFAULT VALUES RETURNING id", NULL,
                         generation, err);
}

bool store_set_live(Store *store, int64_t generation, fire_error **err)
{
    return store_run(store, "UPDATE project SET generation = ?, edition = random()",
                     VALUES(sql_integer(generation)), err) &&
           store_renew_data_stamp(store, err);
}

json_t *store_counts(Store *store, int64_t generation, fire_error **err)
{
    static const char *const names[] = {"generation", "reviews", "users",
                                        "items",      "events",  "catalog"};
    g_auto(Query) query =
        query_start(store,
                    "SELECT id, reviews, users, generations.items, events, catalog_version.items"
                    " FROM generations, event_source, catalog_version WHERE id = ?",
                    VALUES(sql_integer(generation)));
    g_autoptr(json_t) counts = json_object();
    if (query_next(&query))
        for (int c = 0; c < (int)G_N_ELEMENTS(names); c++)
            json_object_set_new(counts, names[c], json_integer(query_integer(&query, c)));
    return query_ok(&query, err) ? g_steal_pointer(&counts) : NULL;
}

/* SQLite does not notice a changed byte inside a blob, so each is kept with its hash. */
static bool put_hashed(Store *store, const char *sql, int64_t key, const char *name, GBytes *bytes,
                       fire_error **err)
{
    size_t size;
    const void *data = g_bytes_get_data(bytes, &size);
    return store_run(store, sql,
                     VALUES(sql_integer(key), sql_text(name),
                            sql_integer((int64_t)hash_bytes(0, data, size)), sql_blob(data, size)),
                     err);
}

static bool get_hashed(Store *store, const char *sql, int64_t key, const char *name, GBytes **bytes,
                       fire_error **err)
{
    *bytes = NULL;
    g_auto(Query) query = query_start(store, sql, VALUES(sql_integer(key), sql_text(name)));
    if (!query_next(&query))
        return query_ok(&query, err);

    size_t size;
    const void *data = query_blob(&query, 1, &size);
    if (hash_bytes(0, data, size) != (uint64_t)query_integer(&query, 0))
        return true;
    char *copy = try_new(char, size, err);
    if (copy)
        *bytes = g_bytes_new_take(memcpy(copy, data, size), size);
    return copy != NULL;
}

GBytes *store_learned(Store *store, int64_t generation, const char *name, fire_error **err)
{
    GBytes *bytes;
    if (get_hashed(store, "SELECT hash, bytes FROM learned WHERE generation = ? AND name = ?",
                   generation, name, &bytes, err) &&
        !bytes) {
        g_autofree char *what = g_strdup_printf("its %s is not as it was saved", name);
        store_damaged(store, what, err);
    }
    return bytes;
}

json_t *store_learned_json(Store *store, int64_t generation, const char *name, fire_error **err)
{
    g_autoptr(GBytes) bytes = store_learned(store, generation, name, err);
    return bytes ? json_from_bytes(bytes, err) : NULL;
}

bool store_put_learned(Store *store, int64_t generation, const char *name, GBytes *bytes,
                       fire_error **err)
{
    return put_hashed(store, "REPLACE INTO learned VALUES (?, ?, ?, ?)", generation, name, bytes,
                      err);
}

bool store_checkpoint(Store *store, uint64_t key, const char *name, GBytes **bytes,
                      fire_error **err)
{
    return get_hashed(store, "SELECT hash, bytes FROM checkpoints WHERE key = ? AND name = ?",
                      (int64_t)key, name, bytes, err);
}

bool store_put_checkpoint(Store *store, uint64_t key, const char *name, GBytes *bytes,
                          fire_error **err)
{
    return put_hashed(store, "REPLACE INTO checkpoints VALUES (?, ?, ?, ?)", (int64_t)key, name,
                      bytes, err);
}

bool store_keep_checkpoints(Store *store, const uint64_t *keys, size_t count, fire_error **err)
{
    g_autoptr(json_t) array = json_array();
    for (size_t k = 0; k < count; k++)
        json_array_append_new(array, json_integer((json_int_t)keys[k]));
    g_autofree char *list = json_to_line(array);
    return store_run(store,
                     "DELETE FROM checkpoints WHERE key NOT IN (SELECT value FROM json_each(?))",
                     VALUES(sql_text(list)), err);
}

/* Each statement takes the id at which a batch starts, and then that at which the next one does. */
typedef struct {
    const char *first, *delete;
} Sweep;

#define FIRST_ID(table) "SELECT min(id) FROM " table " WHERE id >= ?"
#define DELETE_RANGE(table) "DELETE FROM " table " WHERE id >= ? AND id < ? AND "
#define NOT_LIVE "generation != (SELECT generation FROM project)"

static const Sweep sweeps[] = {
    {FIRST_ID("findings"), DELETE_RANGE("findings") NOT_LIVE},
    {FIRST_ID("profiles"), DELETE_RANGE("profiles") NOT_LIVE},
    {FIRST_ID("traits"), DELETE_RANGE("traits") NOT_LIVE},
    {FIRST_ID("reviews"),
     DELETE_RANGE("reviews") "NOT EXISTS (SELECT 1 FROM findings WHERE review = reviews.id)"},
};

static bool run_batch(Store *store, const char *sql, const Value *values, fire_error **err)
{
    g_autoptr(Transaction) transaction = store_write(store, &(Head){0}, err);
    return transaction && store_run(store, sql, values, err) &&
           transaction_commit_batch(transaction, err);
}

static bool sweep_table(Store *store, const Sweep *sweep, fire_error **err)
{
    for (int64_t from = 1;; from += SWEEP_ROWS) {
        if (!store_integer(store, sweep->first, VALUES(sql_integer(from)), &from, err))
            return false;
        if (!from)
            return true;
        if (!run_batch(store, sweep->delete,
                       VALUES(sql_integer(from), sql_integer(from + SWEEP_ROWS)), err))
            return false;
    }
}

#define OTHER_GENERATIONS "FROM generations WHERE id != (SELECT generation FROM project)"

/* A generation's own row goes last, so that an interrupted sweep is taken up again. */
bool store_sweep(Store *store, fire_error **err)
{
    int64_t others;
    if (!store_integer(store, "SELECT count(*) " OTHER_GENERATIONS, NULL, &others, err))
        return false;
    for (size_t s = 0; others && s < G_N_ELEMENTS(sweeps); s++)
        if (!sweep_table(store, &sweeps[s], err))
            return false;
    return !others || (run_batch(store, "DELETE FROM learned WHERE " NOT_LIVE, NULL, err) &&
                       run_batch(store, "DELETE " OTHER_GENERATIONS, NULL, err));
}

bool store_shrink(Store *store, fire_error **err)
{
    for (int64_t before = INT64_MAX, free_pages;; before = free_pages) {
        if (!store_integer(store, "PRAGMA freelist_count", NULL, &free_pages, err))
            return false;
        if (!free_pages || free_pages >= before)
            return true;
        if (!run_batch(store, "PRAGMA incremental_vacuum(4096)", NULL, err))
            return false;
    }
}

bool store_expect_bulk(Store *store, fire_error **err)
{
    return store_run_script(store,
                            "PRAGMA cache_size = -131072; PRAGMA wal_autocheckpoint = 16384;"
                            "PRAGMA temp_store = MEMORY",
                            err);
}
