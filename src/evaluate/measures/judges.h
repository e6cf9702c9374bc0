/* The paper's two LLM judges: of alignment with the held-out review, and of structure. */
#pragma once

#include "evaluate/sentences.h"
#include "llm/llm.h"

/** Sets the checks and the tone of each set's sample. A question that fails leaves them unknown.
 *  `data` is NULL if the sentences are not of its rows. */
bool judges_ask(Llm *llm, Sentences *const *sets, size_t count, const EvalData *data,
                fire_error **err);

/** What the alignment judge is told of the held-out review: {"needs", "features"} as extracted or,
 *  with no study, {"review"}. */
json_t *judges_evidence(const Sentence *sentence, const EvalData *data);

/** Reports the share of the first `count` sentences that pass each check. */
void checks_report(json_t *report, const Sentences *sentences, size_t count);
