/* The reviews in a project, and what each generation found in them. Every call needs a
 * transaction. */
#pragma once

#include "explain/explain.h"
#include "store/store.h"

/** A corpus that owns its parts. */
typedef struct {
    Reviews *reviews;
    Mentions *mentions;
    Residual *residuals;
    size_t capacity;
} Findings;

void findings_free(Findings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, findings_free)

static inline Corpus findings_corpus(const Findings *findings)
{
    return (Corpus){findings->reviews, findings->mentions, findings->residuals};
}

/** A generation's reviews with a user, an item, both or, if both are NULL, any. The aspects of
 *  their mentions must be below `aspects`. */
Findings *store_findings(Store *store, int64_t generation, const char *user, const char *item,
                         size_t aspects, fire_error **err);

/** The same for an item's latest reviews, but for those in PART_NONE. */
Findings *store_latest_findings(Store *store, int64_t generation, const char *item, size_t most,
                                size_t aspects, fire_error **err);

/** All of a generation's reviews, in order. */
Reviews *store_reviews(Store *store, int64_t generation, fire_error **err);

/** Those that were added live, with ids above `after`. */
Reviews *store_live_reviews(Store *store, int64_t generation, int64_t after, fire_error **err);

/** Adds to `mentions` what the generation found in `reviews`, up to the first that it lacks. */
bool store_mentions(Store *store, int64_t generation, const Reviews *reviews, Mentions *mentions,
                    fire_error **err);

/** As CiteFn. */
bool store_cite(Store *store, int64_t generation, Citation citation, Quote *quote,
                fire_error **err);

/** For g_strfreev. */
GStrv store_items_of(Store *store, int64_t generation, const char *user, fire_error **err);

/** Sets *held to whether the generation has the review with this id. */
bool store_holds(Store *store, int64_t generation, int64_t review, bool *held, fire_error **err);

/** Gives an id, never used before, to each review that has none. */
bool store_number_reviews(Store *store, Reviews *reviews, fire_error **err);

bool store_put_review(Store *store, const Reviews *reviews, size_t row, fire_error **err);

/** Makes a row of the corpus the generation's last, unless its review has been deleted. */
bool store_put_findings(Store *store, int64_t generation, const Corpus *corpus, size_t row,
                        fire_error **err);

/** Deletes the earlier reviews of this live one's item by its user, and adds to *count those that
 * were in the generation. */
bool store_drop_replaced(Store *store, int64_t generation, const Reviews *reviews, size_t row,
                         size_t *count, fire_error **err);
