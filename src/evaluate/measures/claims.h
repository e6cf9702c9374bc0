/* What sentences cite, beside what the held-out reviews went on to judge. */
#pragma once

#include "evaluate/sentences.h"

/** The held-out review's vote on the claim's aspect; with no mentions if it has none. */
Vote claim_vote(const EvalData *data, const Sentence *sentence, const Claim *claim, Owner owner);

/** Sets the two alignments by the proxy: is a cited aspect among the review's? */
void claims_align(Sentences *sentences, const EvalData *data);

/** Reports how often the first claim is among the review's aspects. */
void claims_report_alignment(json_t *report, const Sentences *sentences, const EvalData *data);

/** For sentences from elsewhere: they claim each topic that they name, in no tone. */
bool claims_find(Sentences *sentences, const EvalData *data, fire_error **err);
