/* The store's reads about items and quotes, by way of the project's cache. */
#pragma once

#include "explain/explainer.h"
#include "project/read_cache.h"
#include "rank/text_phrases.h"
#include "store/profiles.h"

/** `ref` must be in the transaction that the cache is for. */
typedef struct {
    ReadCache *cache;
    GenerationRef ref;
} CachedReader;

/** Each part may be NULL. */
typedef struct {
    Profile *profile;
    char *name;
} CachedItem;

/* Each result lasts as long as the cache, and is NULL only on failure. */

const CachedItem *cached_item(const CachedReader *reader, const char *item, fire_error **err);
const ItemText *cached_item_text(const CachedReader *reader, const Catalog *catalog,
                                 const char *item, fire_error **err);
const Traits *cached_traits(const CachedReader *reader, const char *item, fire_error **err);

/** As explainer_change. */
const ItemChange *cached_change(const CachedReader *reader, const char *item, fire_error **err);

/** As store_cite. */
const Quote *cached_quote(const CachedReader *reader, Citation citation, fire_error **err);
