/* The catalog in a project. Every call needs a transaction. */
#pragma once

#include "data/catalog.h"
#include "store/store.h"

/** It is empty if the project has none. The items are in the order of their ids. */
Catalog *store_catalog(Store *store, fire_error **err);

/** The same for the items that were added live, and that no fit's files have had. */
Catalog *store_live_catalog(Store *store, fire_error **err);

/** Brings up to date a catalog that was read at `version`, with no fit or erasure since. */
bool store_catalog_changes(Store *store, int64_t version, Catalog *catalog, fire_error **err);

/** The same for one item, or none if the catalog lacks it. */
Catalog *store_catalog_item(Store *store, const char *item, fire_error **err);

/** A number that rises whenever the catalog changes. */
bool store_catalog_version(Store *store, int64_t *version, fire_error **err);

/** A live change: sets the attributes that `catalog` has for the item, and removes those that it
 * has empty. Sets *changed to whether that made a difference. */
bool store_update_item(Store *store, const Catalog *catalog, uint32_t item, bool *changed,
                       fire_error **err);

/** Deletes the items of the last fit's files, but for those that were changed after `version`. */
bool store_clear_catalog(Store *store, int64_t version, fire_error **err);

/** After that, saves an item of a fit's files, unless it was changed live after `version`. */
bool store_put_item(Store *store, const Catalog *catalog, uint32_t item, int64_t version,
                    fire_error **err);
