/* What sentences cite, beside what the held-out reviews went on to judge. */
#pragma once

#include "evaluate/sentences.h"

/** Sets the two alignments by the proxy: is a cited aspect among the review's? */
void claims_align(Sentences *sentences, const EvalData *data);

/** Reports how often the first claim is among the review's aspects, and how often a claim's tone is
 *  the review's; and how often a guess from the item's mean rating would be. */
bool claims_measure(json_t *report, const Sentences *sentences, const EvalData *data,
                    fire_error **err);

/** For sentences from elsewhere: they claim each topic that they name, in no tone. */
bool claims_find(Sentences *sentences, const EvalData *data, fire_error **err);
