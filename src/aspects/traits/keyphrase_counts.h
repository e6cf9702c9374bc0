/* How often and how reviews use each keyphrase: what an item's own counts are surprising against.
 */
#pragma once

#include "aspects/traits/usage.h"
#include "data/reviews.h"

typedef struct Occurrences Occurrences;

/** It holds keys, and no text. */
typedef struct KeyphraseCounts KeyphraseCounts;

/** Counts in those rows, or in an even sample of many. NULL `rows` are the training rows. */
KeyphraseCounts *keyphrase_counts_new(const Reviews *reviews, const uint32_t *rows, size_t count);
void keyphrase_counts_free(KeyphraseCounts *counts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KeyphraseCounts, keyphrase_counts_free)

GBytes *keyphrase_counts_to_bytes(const KeyphraseCounts *counts);
KeyphraseCounts *keyphrase_counts_from_bytes(GBytes *bytes, fire_error **err);

/** The share of the rows that were counted. */
double keyphrase_counts_sampled(const KeyphraseCounts *counts);

/** In how many reviews a keyphrase would be, if the text of `own` were like any other. */
double keyphrase_expected(const KeyphraseCounts *counts, const Occurrences *own, uint32_t posting);

/** Writes the share of its occurrences that have each usage, and returns in how many of the counted
 *  reviews it is: 0 if in fewer than three. */
size_t keyphrase_usages(const KeyphraseCounts *counts, uint64_t key, float shares[USAGES]);
