/* How well the test rows' sentiments and ratings are predicted. */
#pragma once

#include "evaluate/sentences.h"

/** Reports a system's measures with their intervals, its calibration and, unless `ours` is NULL,
 *  how FIRE's differ. Both predict the test rows. */
bool accuracy_measure(json_t *report, const char *system, const EvalData *data,
                      const Prediction *predictions, const Prediction *ours, fire_error **err);

/** The same for another system's ratings of those rows, which come with no probabilities. */
bool accuracy_measure_ratings(json_t *report, const Sentences *rows, const EvalData *data,
                              const Prediction *ours, fire_error **err);
