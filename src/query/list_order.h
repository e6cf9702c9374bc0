/* Which items a list has, and in what order. */
#pragma once

#include "data/catalog_filter.h"
#include "query/query_context.h"

/** What --filter lets into a list. Each part may be NULL. */
typedef struct {
    CatalogFilter *conditions;
    GArray *few; /* The ranker's numbers of all that pass, if those are few. */
} ListFilter;

/** Fills a zeroed filter, which must not outlive the context. */
bool list_filter_read(ListFilter *filter, const QueryContext *context, fire_error **err);
void list_filter_clear(ListFilter *filter);

/** The ids of the best, as far as --offset and --count reach: among `items` or, if that is NULL,
 * among those that the person has neither reviewed, bought nor given as --history. Those of
 * --exclude and those that fail the filter are left out. */
GPtrArray *list_order(QueryContext *context, const Entity *user, const char *const *items,
                      const ListFilter *filter, fire_error **err);
