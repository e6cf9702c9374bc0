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

/** Those of `reviews` that the generation has. */
Findings *store_findings_of(Store *store, int64_t generation, const Reviews *reviews,
                            size_t aspects, fire_error **err);

/** The generation's reviews of which one of `added` could be a later version. */
Reviews *store_replaceable(Store *store, int64_t generation, const Reviews *added,
                           fire_error **err);

/** The reviews, of any generation or none, whose review_id is `id`. `user` and `item` narrow them,
 *  unless they are NULL. */
Reviews *store_reviews_with_id(Store *store, const char *id, const char *user, const char *item,
                               fire_error **err);

/** All of a generation's reviews, in order. */
Reviews *store_reviews(Store *store, int64_t generation, fire_error **err);

/** Those that were added live, with ids above `after`. */
Reviews *store_live_reviews(Store *store, int64_t generation, int64_t after, fire_error **err);

/** Adds to `mentions` what the generation found in `reviews`, up to the first that it lacks. */
bool store_mentions(Store *store, int64_t generation, const Reviews *reviews, Mentions *mentions,
                    fire_error **err);

/** As CiteFn, in one block with its words, for g_free. */
Quote *store_cite(Store *store, int64_t generation, Citation citation, fire_error **err);

/** For g_strfreev. */
GStrv store_items_of(Store *store, int64_t generation, const char *user, fire_error **err);

/** Sets *held to whether the generation has the review with this id. */
bool store_holds(Store *store, int64_t generation, int64_t review, bool *held, fire_error **err);

/** Gives an id, never used before, to each review that has none. */
bool store_number_reviews(Store *store, Reviews *reviews, fire_error **err);

bool store_put_review(Store *store, const Reviews *reviews, size_t row, fire_error **err);

/** Brings up to date the id, the attributes and user_is_name of a review that is stored. */
bool store_put_review_details(Store *store, const Review *review, fire_error **err);

/** Makes a row of the corpus the generation's last, unless its review has been deleted. */
bool store_put_findings(Store *store, int64_t generation, const Corpus *corpus, size_t row,
                        fire_error **err);

/** Deletes it from every generation. The caller must refresh the live profiles. */
bool store_drop_review(Store *store, const Review *review, fire_error **err);
