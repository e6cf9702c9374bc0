/* The catalog in a project. Every call needs a transaction. */
#pragma once

#include "data/catalog.h"
#include "store/store.h"

/** It is empty if the project has none. The items are in the order of their ids. */
Catalog *store_catalog(Store *store, fire_error **err);

/** A number that rises whenever the catalog changes. */
bool store_catalog_version(Store *store, int64_t *version, fire_error **err);
