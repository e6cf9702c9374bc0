#pragma once

#include "extract/extractor.h"

/** Under --dry-run, adds to the LLM's usage what learning would take. */
bool llm_extractor_estimate(Llm *llm, const Reviews *reviews, fire_error **err);
