/* The two measures that fit the model again. */
#pragma once

#include "evaluate/eval_data.h"

/** Fits with the mentions' aspects shuffled. If `ours` are no more accurate than that, then which
 *  aspect a review speaks of adds nothing. */
bool refit_placebo(json_t *report, const EvalData *data, const Prediction *ours, fire_error **err);

/** Clusters and fits with the next seed, and reports how many of the top reasons stay.
 *  `explanations` cover at least the sample. */
bool refit_other_seed(json_t *report, const EvalData *data, const GPtrArray *explanations,
                      fire_error **err);
