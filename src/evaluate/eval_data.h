/* What every measure starts from: a fitted corpus as its training rows know it, and its test rows.
 */
#pragma once

#include "explain/corpus_explainer.h"
#include "profile/owner_rows.h"
#include "project/snapshot.h"

typedef struct {
    Snapshot *snapshot;
    Encoder *encoder;
    const fire_options *options;

    const Reviews *reviews;
    const Mentions *mentions;
    const Aspects *aspects;
    const Model *model;
    CorpusExplainer *corpus_explainer; /* Of the training rows. */

    uint32_t *tests; /* Shuffled, so that the first few are a fair sample. */
    size_t test_count, sample_size;
    RowIndex training[OWNERS];
    double mean_rating; /* Of the training rows. */
} EvalData;

/** Takes the snapshot, even if it fails. Refuses one with no test rows. */
EvalData *eval_data_new(Snapshot *snapshot, fire_error **err);
void eval_data_free(EvalData *data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvalData, eval_data_free)

/** The review of the test row at `position`. */
static inline const Review *eval_data_test(const EvalData *data, size_t position)
{
    return &data->reviews->rows[data->tests[position]];
}

/** A review's user and item, as an explainer knows them. */
PairQuery eval_data_question(const CorpusExplainer *corpus_explainer, const Review *review);

/** A review's mentions. */
const Mention *eval_data_mentions(const EvalData *data, size_t row, size_t *count);
