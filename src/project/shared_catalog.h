/* The catalog in memory. Threads share it, and it lasts while any holds it. */
#pragma once

#include "store/catalog.h"

#include <stdatomic.h>

typedef struct {
    atomic_int holders;
    Catalog *catalog;
    int64_t model_stamp, version;
} SharedCatalog;

/** A new reference to the catalog that the store's transaction sees. It is *latest, which may be
 * NULL, if that is the same; or else it is read, and takes its place. */
SharedCatalog *shared_catalog_follow(SharedCatalog **latest, Store *store, const Head *head,
                                     fire_error **err);
void shared_catalog_unref(SharedCatalog *shared);
