#include "store/catalog.h"

#include "data/catalog_json.h"
#include "store/sql.h"

static bool read_attribute(Store *store, Catalog *catalog, uint32_t item, const char *name,
                           const json_t *value, fire_error **err)
{
    size_t count = json_is_array(value) ? json_array_size(value) : 1;
    g_autofree const char **texts = g_new0(const char *, count + 1);
    for (size_t t = 0; t < count; t++) {
        texts[t] = json_string_value(json_is_array(value) ? json_array_get(value, t) : value);
        if (!texts[t] || !*texts[t])
            return store_damaged(store, "an attribute is malformed", err);
    }
    return catalog_set(catalog, item, catalog_add_attribute(catalog, name), texts, err);
}

static bool read_item(Query *query, Catalog *catalog, fire_error **err)
{
    const char *id = query_text(query, 0), *text = query_text(query, 1);
    g_autoptr(json_t) attributes = id && text ? json_loads(text, 0, NULL) : NULL;
    if (!json_is_object(attributes))
        return store_damaged(query->store, "a catalog's item is malformed", err);

    uint32_t item = catalog_add_item(catalog, id);
    catalog_clear_item(catalog, item);
    const char *name;
    json_t *value;
    json_object_foreach (attributes, name, value)
        if (!read_attribute(query->store, catalog, item, name, value, err))
            return false;
    return true;
}

static bool read_rows(Query *query, Catalog *catalog, fire_error **err)
{
    while (query_next(query))
        if (!read_item(query, catalog, err))
            return false;
    return query_ok(query, err);
}

static Catalog *read_items(Store *store, const char *sql, const Value *values, fire_error **err)
{
    g_auto(Query) query = query_start(store, sql, values);
    g_autoptr(Catalog) catalog = catalog_new();
    return read_rows(&query, catalog, err) ? g_steal_pointer(&catalog) : NULL;
}

bool store_catalog_changes(Store *store, int64_t version, Catalog *catalog, fire_error **err)
{
    g_auto(Query) query =
        query_start(store, "SELECT item, attributes FROM catalog WHERE changed > 0 AND changed > ?",
                    VALUES(sql_integer(version)));
    return read_rows(&query, catalog, err);
}

Catalog *store_catalog(Store *store, fire_error **err)
{
    return read_items(store, "SELECT item, attributes FROM catalog ORDER BY item", NULL, err);
}

Catalog *store_live_catalog(Store *store, fire_error **err)
{
    return read_items(store, "SELECT item, attributes FROM catalog WHERE live ORDER BY item", NULL,
                      err);
}

Catalog *store_catalog_item(Store *store, const char *item, fire_error **err)
{
    return read_items(store, "SELECT item, attributes FROM catalog WHERE item = ?",
                      VALUES(sql_text(item)), err);
}

bool store_catalog_version(Store *store, int64_t *version, fire_error **err)
{
    return store_integer(store, "SELECT version FROM catalog_version", NULL, version, err);
}

/* Sets *changed to whether the statement, which takes an id, attributes and `number`, had any
 * effect. */
static bool run_with_item(Store *store, const char *sql, const Catalog *catalog, uint32_t item,
                          int64_t number, bool *changed, fire_error **err)
{
    g_autoptr(json_t) attributes = catalog_item_to_json(catalog, item);
    g_autofree char *line = json_to_line(attributes);
    const char *id = string_table_text(catalog->items, item);
    bool ok = store_run(store, sql, VALUES(sql_text(id), sql_text(line), sql_integer(number)), err);
    *changed = sqlite3_changes(store->database) > 0;
    return ok;
}

static bool raise_version(Store *store, fire_error **err)
{
    return store_run(store, "UPDATE catalog_version SET version = version + 1", NULL, err);
}

bool store_update_item(Store *store, const Catalog *catalog, uint32_t item, bool *changed,
                       fire_error **err)
{
    return run_with_item(
               store,
               "INSERT INTO catalog SELECT ?1, true, version + 1, json_patch('{}', ?2) FROM catalog_version"
               " WHERE true ON CONFLICT DO UPDATE SET changed = excluded.changed,"
               " attributes = json_patch(attributes, ?2)"
               " WHERE json_patch(attributes, ?2) != json(attributes)",
               catalog, item, 0, changed, err) &&
           (!*changed || raise_version(store, err));
}

bool store_clear_catalog(Store *store, int64_t version, fire_error **err)
{
    return store_run(
               store,
               "UPDATE project SET deletions = deletions + (SELECT items > 0 FROM catalog_version)",
               NULL, err) &&
           store_run(store, "DELETE FROM catalog WHERE NOT live AND changed <= ?",
                     VALUES(sql_integer(version)), err) &&
           raise_version(store, err);
}

bool store_put_item(Store *store, const Catalog *catalog, uint32_t item, int64_t version,
                    fire_error **err)
{
    return run_with_item(store,
                         "INSERT INTO catalog VALUES (?1, false, 0, ?2) ON CONFLICT"
                         " DO UPDATE SET live = false, attributes = ?2 WHERE changed <= ?3",
                         catalog, item, version, &(bool){false}, err);
}
