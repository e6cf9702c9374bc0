/* The stages of a fit that --llm changes. */
#pragma once

#include "aspects/aspects.h"
#include "data/reviews.h"
#include "llm/llm.h"

/** Refuses options that need --llm without it, and a refit that would silently drop the last
 *  fit's LLM. */
bool llm_stages_check(const fire_options *options, bool last_fit_had_llm, fire_error **err);

/** What `fire fit --dry-run --json` prints: llm_usage, with the same in words as "summary". */
json_t *llm_stages_estimate(Llm *llm, const Reviews *reviews, fire_error **err);

/** Renames the aspects, then tells the user what the fit's requests cost. */
bool llm_stages_name(Llm *llm, Aspects *aspects, fire_error **err);
