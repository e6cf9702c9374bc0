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
    const char *name;
    json_t *value;
    json_object_foreach(attributes, name, value)
        if (!read_attribute(query->store, catalog, item, name, value, err))
            return false;
    return true;
}

Catalog *store_catalog(Store *store, fire_error **err)
{
    g_auto(Query) query =
        query_start(store, "SELECT item, attributes FROM catalog ORDER BY item", NULL);
    g_autoptr(Catalog) catalog = catalog_new();
    while (query_next(&query))
        if (!read_item(&query, catalog, err))
            return NULL;
    return query_ok(&query, err) ? g_steal_pointer(&catalog) : NULL;
}

bool store_catalog_version(Store *store, int64_t *version, fire_error **err)
{
    return store_integer(store, "SELECT version FROM catalog_version", NULL, version, err);
}
