#include "project/shared_catalog.h"

static Catalog *copy_of(const Catalog *catalog, fire_error **err)
{
    g_autoptr(Catalog) copy = catalog_new();
    for (uint32_t item = 0; item < string_table_count(catalog->items); item++)
        if (!catalog_add_from(copy, catalog, item, err))
            return NULL;
    return g_steal_pointer(&copy);
}

/* Changes it in place, unless somebody is reading it. */
static Catalog *with_changes(SharedCatalog *shared, Store *store, fire_error **err)
{
    g_autoptr(Catalog) catalog =
        shared->holders == 1 ? g_steal_pointer(&shared->catalog) : copy_of(shared->catalog, err);
    return catalog && store_catalog_changes(store, shared->version, catalog, err)
               ? g_steal_pointer(&catalog)
               : NULL;
}

/* Only a fit or an erasure takes items away, and either gives a new model stamp. */
SharedCatalog *shared_catalog_follow(SharedCatalog **latest, Store *store, const Head *head,
                                     fire_error **err)
{
    int64_t version;
    if (!store_catalog_version(store, &version, err))
        return NULL;
    bool same_model = *latest && (*latest)->model_stamp == head->model_stamp;
    if (!same_model || (*latest)->version < version) {
        Catalog *catalog =
            same_model ? with_changes(*latest, store, err) : store_catalog(store, err);
        g_clear_pointer(latest, shared_catalog_unref);
        if (!catalog)
            return NULL;
        *latest = g_new(SharedCatalog, 1);
        **latest = (SharedCatalog){1, catalog, head->model_stamp, version};
    }
    (*latest)->holders++;
    return *latest;
}

void shared_catalog_unref(SharedCatalog *shared)
{
    if (!shared || --shared->holders)
        return;
    catalog_free(shared->catalog);
    g_free(shared);
}
