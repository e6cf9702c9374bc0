/* The extractor that needs no LLM. It reads English, and learns nothing from the reviews. */
#pragma once

#include "extract/builtin/tagger.h"
#include "extract/extractor.h"

/** The mentions of every review but those in PART_NONE. */
Mentions *builtin_extract(const Tagger *tagger, const Reviews *reviews, const fire_options *options,
                          fire_error **err);

/* Those of `builtin_extractor`, for any other whose state is a Tagger. */
GBytes *builtin_save(const void *state);
void *builtin_load(GBytes *bytes, fire_error **err);
Mentions *builtin_label(const void *state, const ExtractorInput *input, fire_error **err);
