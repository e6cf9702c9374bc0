/* Whether the predicted ratings put one person's items in order. */
#pragma once

#include "evaluate/baselines/factors.h"

/** Among pairs of one user's test rows with different ratings, how often each system has the
 *  better one first. Unlike a hit, this owes nothing to which items people happen to review. */
bool pair_order_measure(json_t *report, const EvalData *data, const Factors *factors,
                        const Prediction *ours, fire_error **err);
