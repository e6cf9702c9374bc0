/* The stages of a fit that --llm changes. */
#pragma once

#include "aspects/aspects.h"
#include "extract/mentions.h"
#include "llm/llm.h"
#include "text/encoder.h"

/** Refuses options that need --llm without it, and a refit that would silently drop the last
 *  fit's LLM. */
bool llm_stages_check(const fire_options *options, bool last_fit_had_llm, fire_error **err);

/** Whether the LLM, and not the built-in extractor, finds the mentions. */
bool llm_stages_extracts(const fire_options *options);

/** All that the LLM's mentions and names depend on besides their input, as text for a stage's key.
 *  For g_free. */
char *llm_stages_key(const Llm *llm, fire_error **err);

/** What `fire fit --dry-run --json` prints: llm_usage, with the same in words as "summary". */
json_t *llm_stages_estimate(Llm *llm, const Reviews *reviews, fire_error **err);

/** The mentions of every review but those in PART_NONE, with or without --llm-sample. Sets *state,
 *  which you free, to what llm_stages_label needs. */
Mentions *llm_stages_extract(Llm *llm, const Reviews *reviews, Encoder *encoder, GBytes **state,
                             fire_error **err);

/** The mentions of reviews that are added later. It needs no LLM. */
Mentions *llm_stages_label(GBytes *state, const Reviews *reviews, Encoder *encoder,
                           const fire_options *options, fire_error **err);

/** Renames the aspects, then tells the user what the fit's requests cost. */
bool llm_stages_name(Llm *llm, Aspects *aspects, fire_error **err);
