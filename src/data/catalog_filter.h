/* --filter: conditions on the catalog's attributes, as in category=cables or price<50. */
#pragma once

#include "data/catalog.h"

typedef struct CatalogFilter CatalogFilter;

/** `conditions` end in NULL; with none, every item passes. The catalog must outlive the filter. */
CatalogFilter *catalog_filter_new(const Catalog *catalog, const char *const *conditions,
                                  fire_error **err);
void catalog_filter_free(CatalogFilter *filter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CatalogFilter, catalog_filter_free)

/** Whether the item with this id meets every condition, except that of several `=` on one attribute
 *  it need meet only one. An item that lacks the attribute meets only `!=`. */
bool catalog_filter_passes(const CatalogFilter *filter, const char *item);

/** The ids of all that pass, borrowed from the catalog. NULL if there are more than `most`, or if
 * an item outside the catalog would pass. */
GPtrArray *catalog_filter_list(const CatalogFilter *filter, size_t most);

/** The attribute that a flag such as --by names, or NO_STRING and an error that lists those there
 *  are. */
uint32_t catalog_attribute_named(const Catalog *catalog, const char *name, fire_error **err);
