/* Traits: the phrases that set an item apart in its reviews. docs/aspects.md gives the method.
 * All of these are safe from many threads. */
#pragma once

#include "aspects/traits/item_traits.h"
#include "aspects/traits/keyphrase_counts.h"
#include "base/options.h"
#include "data/catalog.h"
#include "extract/mentions.h"

/** An item's traits are those of its latest reviews, so their cost has a bound. */
enum { MOST_TRAIT_REVIEWS = 2000 };

/** Borrows all. With no mentions, only the weights are found, which is quicker. */
typedef struct {
    const KeyphraseCounts *usual;
    const Reviews *reviews;
    const Mentions *mentions;
    const Catalog *catalog; /* For items' names and brands, which are no traits; or NULL. */
} TraitSource;

/** What sets any rows apart from the usual: an item's, or only its bad or its latest ones. */
Traits *traits_find(TraitSource source, const uint32_t *rows, size_t count, fire_error **err);

/** A Traits for each item, by its number, from its latest rows r with chosen[r]; or, if `chosen` is
 * NULL, from all but those in PART_NONE. `options` gives threads and progress. */
GPtrArray *traits_find_all(TraitSource source, const bool *chosen, const fire_options *options,
                           fire_error **err);

/** Where a text holds a trait. */
typedef struct {
    uint32_t trait;      /* Its index among the keys that were looked for. */
    uint32_t start, end; /* Bytes of the text: "thin walls", or "walls were very thin". */
} TraitMatch;

/** An array of TraitMatch, in the order of the text. A review counts for a trait if and only if it
 *  has a match. */
GArray *traits_match(const char *text, const uint64_t *keys, size_t count);

/** The key of the trait that is written so. */
uint64_t trait_key(const char *phrase);
