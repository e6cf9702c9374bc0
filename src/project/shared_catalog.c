#include "project/shared_catalog.h"

/* The version alone would not tell another file at the same path. */
SharedCatalog *shared_catalog_follow(SharedCatalog **latest, Store *store, const Head *head,
                                     fire_error **err)
{
    int64_t version;
    if (!store_catalog_version(store, &version, err))
        return NULL;
    if (!*latest || (*latest)->version != version || (*latest)->model_stamp != head->model_stamp) {
        g_clear_pointer(latest, shared_catalog_unref);
        Catalog *catalog = store_catalog(store, err);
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
