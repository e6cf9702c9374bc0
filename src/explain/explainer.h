/* What explanations are made from. */
#pragma once

#include "aspects/traits.h"
#include "insights/item_changes.h"
#include "rating/model.h"

/** A cited mention's words, which last as long as the explainer. The text has no NUL at its end,
 *  and the feature may be NULL. */
typedef struct {
    const char *text, *feature;
    size_t length;
} Quote;

/** Looks up a citation. One whose review is gone leaves `quote` empty, and is no failure. */
typedef bool CiteFn(void *source, Citation citation, Quote *quote, fire_error **err);

typedef const Traits *TraitsFn(void *source, const char *item, fire_error **err);

typedef bool ChangeFn(void *source, const char *item, ItemChange *change, fire_error **err);

/** Borrows everything. */
typedef struct {
    const Model *model;
    const Aspects *aspects;
    CiteFn *cite;
    TraitsFn *traits;
    void *source;
    ChangeFn *change; /* NULL if no changes are known. */
} Explainer;

/** An item's traits, which are empty if it has none. They last as long as the explainer. */
static inline const Traits *explainer_traits(const Explainer *explainer, const char *item,
                                             fire_error **err)
{
    return explainer->traits(explainer->source, item, err);
}

/** Sets *change to item_changes_latest; to all zeros if the item has not changed. */
static inline bool explainer_change(const Explainer *explainer, const char *item,
                                    ItemChange *change, fire_error **err)
{
    *change = (ItemChange){0};
    return !explainer->change || explainer->change(explainer->source, item, change, err);
}

typedef struct {
    const char *user, *item, *item_name; /* The user and the name may be NULL. */
    Pair pair;
    json_t *needs; /* For the answer, if any were stated. */
} PairQuery;
