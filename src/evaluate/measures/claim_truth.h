/* Whether held-out reviews judge a cited aspect in the tone that was claimed. */
#pragma once

#include "evaluate/measures/tone.h"

/** Reports how often they do, beside three guesses that need no model. A review's tone is the
 *  extractor's reading of it; unless `classifier` is NULL, all is measured again by that one's. */
bool claim_truth_measure(json_t *report, const Sentences *sentences, const EvalData *data,
                         const ToneModel *classifier, fire_error **err);
