/* What each system predicts for the test rows: an array in their order, for g_free. */
#pragma once

#include "evaluate/baselines/factors.h"
#include "evaluate/eval_data.h"

/** By the recollection's model: the study's own, or one that was fitted again. */
Prediction *predict_by_model(const EvalData *data, const CorpusExplainer *corpus_explainer,
                             fire_error **err);

/** The commonest class, with the training rows' shares and mean rating. */
Prediction *predict_majority(const EvalData *data, fire_error **err);

/** Ratings become sentiments as they do in the linked method, by way of the validation rows. */
Prediction *predict_by_rater(const EvalData *data, const Factors *factors, Rater *rate,
                             fire_error **err);
