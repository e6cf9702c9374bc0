/* How good the recommended lists are, beside popularity and matrix factorisation. */
#pragma once

#include "evaluate/baselines/factors.h"
#include "evaluate/eval_data.h"

/** For a sample of users, ranks every item that they have no training review of. A hit is an item
 *  that they gave a positive test review. */
bool lists_measure(json_t *report, const EvalData *data, const Factors *factors, fire_error **err);

/** Among pairs of one user's test rows with different ratings, how often each system has the
 *  better one first. Unlike a hit, this owes nothing to which items people happen to review. */
bool lists_measure_pairs(json_t *report, const EvalData *data, const Factors *factors,
                         const Prediction *ours, fire_error **err);
