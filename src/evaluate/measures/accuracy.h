/* How well the test rows' sentiments and ratings are predicted. */
#pragma once

#include "evaluate/eval_data.h"
#include "metrics/predictions.h"

/** Reports a system's measures with their intervals and, unless `ours` is NULL, how FIRE's differ
 *  from them. Both have `count` rows. */
void accuracy_report(json_t *report, const char *system, const Outcome *outcomes,
                     const Outcome *ours, size_t count);

/** The same from predictions of the test rows, and their calibration too. */
bool accuracy_measure(json_t *report, const char *system, const EvalData *data,
                      const Prediction *predictions, const Prediction *ours, fire_error **err);
