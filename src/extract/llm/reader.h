/* The paper's extractor: an LLM reads each review (section 4.1). */
#pragma once

#include "extract/mentions.h"
#include "llm/llm.h"

/** The mentions of the reviews that `chosen` marks, and none for the others. It unmarks a review
 *  if no part of it got a usable answer. Under --dry-run it only adds to the usage. */
Mentions *llm_read_reviews(Llm *llm, const Reviews *reviews, bool *chosen, fire_error **err);
