/* --filter and --by for reviews. A review has its own attributes, and else its item's. */
#pragma once

#include "data/catalog.h"
#include "insights/topic.h"

typedef struct ReviewAttributes ReviewAttributes;

/** Borrows `reviews`. */
ReviewAttributes *review_attributes_new(const Reviews *reviews, const Catalog *catalog,
                                        fire_error **err);
void review_attributes_free(ReviewAttributes *attributes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReviewAttributes, review_attributes_free)

/** Drops from `rows`, an array of uint32_t, those that fail the conditions, which end in NULL. */
bool review_attributes_filter(const ReviewAttributes *attributes, const char *const *conditions,
                              GArray *rows, fire_error **err);

typedef struct {
    const char *value; /* NULL for the reviews that lack the attribute. */
    GArray *rows;
} ReviewGroup;

/** An array of ReviewGroup, the largest first, that borrows from `attributes`. A review with
 * several values is in each one's group. */
GArray *review_groups(const ReviewAttributes *attributes, const char *name, RowSet set,
                      fire_error **err);

/** The names of all attributes that reviews can be grouped by. */
json_t *review_attribute_names(const Reviews *reviews, const Catalog *catalog);
