/* The reviews that `insights` and `reviews` are asked about, in memory. */
#pragma once

#include "insights/period.h"
#include "insights/review_groups.h"
#include "project/access.h"
#include "store/reviews.h"

/** Owns all of it, and holds a read transaction. */
typedef struct {
    Access *access;
    char *item; /* NULL for all. */
    bool of_user;
    Period period;
    Findings *findings; /* Of the user and the item, whatever the period and the filter. */
    GArray *rows;       /* Those in the period that pass the filter. */
    size_t undated;     /* How many pass the filter and have no date. */
    TopicSource source; /* With no `usual` until review_scope_load_usual. */

    /* Only where the fit was of format 1, and so stored neither `usual` nor changes. */
    Findings *shop; /* All reviews; it may be `findings`. */
    KeyphraseCounts *counted;

    uint16_t *merged_into; /* For each aspect. Merges count here before the next fit makes them. */
    GStrv hidden;
    SharedCatalog *catalog;       /* See review_scope_catalog. */
    ReviewAttributes *attributes; /* NULL without --filter or --by. */
} ReviewScope;

/** The user and the item are as somebody typed them, and may be NULL. */
ReviewScope *review_scope_open(fire_project *project, const char *user, const char *item,
                               const fire_options *options, fire_error **err);
void review_scope_free(ReviewScope *scope);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReviewScope, review_scope_free)

bool review_scope_load_usual(ReviewScope *scope, fire_error **err);

const Catalog *review_scope_catalog(ReviewScope *scope, fire_error **err);

/** Sets the "item_name" of an object with an "item" to the project's, which may be the catalog's.
 */
bool review_scope_name_item(const ReviewScope *scope, json_t *entry, fire_error **err);
