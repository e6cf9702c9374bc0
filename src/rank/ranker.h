/* The signals as a fit left them, their weights, and the items as they are now. It does not change
 * once it has its blend, so any number of threads may use it. */
#pragma once

#include "rank/signal.h"

/** For each feature. One with links counts as asinh(sum / spread), and any other less its mean. */
typedef struct {
    float weights[MOST_FEATURES], spreads[MOST_FEATURES], means[MOST_FEATURES];
} Blend;

typedef struct {
    const Signal *signal;
    void *state;
    size_t first, count; /* Of the ranker's features. */
} LoadedSignal;

typedef struct Ranker Ranker;

struct Ranker {
    RankedItems items;
    GHashTable *numbers; /* By id, and 1 more than the number. */
    GStringChunk *ids;   /* Side by side, so that looking up a history seldom waits for memory. */
    uint64_t *text_hashes;
    GBytes *saved;

    LoadedSignal signals[MOST_FEATURES]; /* Those with links first, and so their features. */
    size_t signal_count, feature_count, link_feature_count;
    Blend blend;

    /* An item's prior is the part of its score that is the same for everyone. `order` has the items
     * by falling prior, as it was at first; none from order[k] on now has one above ceilings[k]. */
    double *priors, *ceilings;
    uint32_t *order;
    size_t order_count;

    bool is_copy; /* It owns only its profiles, ratings, priors and ceilings. */
};

/** Fits the signals, and gives what they saved. With `fixed` false, those whose weight is fixed are
 *  left out. */
GBytes *ranker_fit_signals(const SignalInput *input, bool fixed, fire_error **err);

/** Of these items, which need not be the fit's. Their texts are borrowed for the call, and all else
 *  for the ranker's life. It needs a blend before it can score. */
Ranker *ranker_load(GBytes *saved, const Model *model, const ItemFacts *items, size_t count,
                    fire_error **err);
void ranker_free(Ranker *ranker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ranker, ranker_free)

void ranker_set_blend(Ranker *ranker, const Blend *blend);

/** Whether the ranker has the item, with this text. */
bool ranker_has(const Ranker *ranker, const ItemFacts *item);

/** A copy in which these items, which the ranker has, have new profiles. It borrows them, and the
 *  ranker that was loaded. */
Ranker *ranker_with_profiles(const Ranker *ranker, const ItemFacts *items, size_t count,
                             fire_error **err);

#define NO_ITEM UINT32_MAX

/** The item's number, or NO_ITEM. */
static inline uint32_t ranker_find(const Ranker *ranker, const char *id)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(ranker->numbers, id)) - 1;
}

/** What the signal loaded, or NULL if the ranker lacks it. */
const void *ranker_state(const Ranker *ranker, const Signal *signal);

/** What its signal says of one of the ranker's features. */
const Feature *ranker_feature(const Ranker *ranker, size_t feature);

/** Sets the features that are the same for everyone, before their means are taken off, and zeroes
 *  the others. */
void ranker_item_features(const Ranker *ranker, size_t first, size_t count,
                          float features[][MOST_FEATURES]);

/** One signal's part of a prior, from such features. */
double ranker_signal_prior(const Ranker *ranker, const LoadedSignal *signal, const float *features);

/** An object of signals, each an object of features, each with "weight", "spread" and "mean". */
json_t *ranker_blend_to_json(const Ranker *ranker);
Blend ranker_blend_from_json(const Ranker *ranker, const json_t *json);
