/* How often reviews use each keyphrase: what an item's own counts are surprising against. */
#pragma once

#include "base/options.h"
#include "data/reviews.h"

/** It holds keys, and no text. */
typedef struct KeyphraseCounts KeyphraseCounts;

/** Counts in those rows, or in an even sample of many. NULL `rows` are the training rows. */
KeyphraseCounts *keyphrase_counts_new(const Reviews *reviews, const uint32_t *rows, size_t count);
void keyphrase_counts_free(KeyphraseCounts *counts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KeyphraseCounts, keyphrase_counts_free)

GBytes *keyphrase_counts_to_bytes(const KeyphraseCounts *counts);
KeyphraseCounts *keyphrase_counts_from_bytes(GBytes *bytes, fire_error **err);
