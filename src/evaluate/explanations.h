/* FIRE's own explanations of the test rows, from training profiles. */
#pragma once

#include "evaluate/sentences.h"

/** Of Explanation, for the first `count` test rows. */
GPtrArray *explanations_of(const EvalData *data, const CorpusExplainer *corpus_explainer,
                           size_t count, fire_error **err);

/** Their sentences, with the claims and the structure that their reasons imply. */
Sentences *explanations_as_sentences(const EvalData *data, const GPtrArray *explanations,
                                     const Prediction *predictions, fire_error **err);

/** Reports the shares that have a reason or a personal basis, and a few examples of each
 *  sentiment. */
void explanations_report(json_t *report, const EvalData *data, const GPtrArray *explanations);
