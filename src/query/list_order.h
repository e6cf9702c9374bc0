/* Which items a list has, and in what order. */
#pragma once

#include "data/catalog_filter.h"
#include "query/query_context.h"

/** The ids of the best, as far as --offset and --count reach: among `items` or, if that is NULL,
 * among those that the person has neither reviewed, bought nor given as --history. Those of
 * --exclude and those that fail the filter, which may be NULL, are left out. */
GPtrArray *list_order(QueryContext *context, const Entity *user, const char *const *items,
                      const CatalogFilter *filter, fire_error **err);
