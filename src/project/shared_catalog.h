/* The catalog in memory. Threads share it, and it lasts while any holds it. */
#pragma once

#include "store/catalog.h"

#include <stdatomic.h>

typedef struct {
    atomic_int holders;
    Catalog *catalog;
    int64_t model_stamp, version;
} SharedCatalog;

/** Brings *latest, which may be NULL, up to what the store's transaction sees, and gives a new
 *  reference to it. It may have later additions too. Callers must take turns. */
SharedCatalog *shared_catalog_follow(SharedCatalog **latest, Store *store, const Head *head,
                                     fire_error **err);
void shared_catalog_unref(SharedCatalog *shared);
