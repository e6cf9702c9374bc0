/* What finds the mentions in reviews. Each folder here has one. */
#pragma once

#include "extract/mentions.h"
#include "llm/llm.h"
#include "text/encoder.h"

typedef struct {
    const Reviews *reviews;
    Encoder *encoder;
    const fire_options *options;
    Llm *llm; /* NULL without --llm, and after the fit. */
} ExtractorInput;

/** `state` is what it has learned. */
typedef struct {
    const char *name; /* As --extractor and a project's manifest have it. */

    /** All that its mentions depend on besides the reviews and the encoder, for g_free. */
    char *(*key)(const ExtractorInput *input, fire_error **err);

    /** One that `reads_as_it_learns` also sets *mentions, which `label` could not repeat. */
    void *(*learn)(const ExtractorInput *input, Mentions **mentions, fire_error **err);
    bool reads_as_it_learns;

    GBytes *(*save)(const void *state);
    void *(*load)(GBytes *bytes, fire_error **err);
    void (*free)(void *state);

    /** The mentions of every review but those in PART_NONE. Safe from many threads. */
    Mentions *(*label)(const void *state, const ExtractorInput *input, fire_error **err);
} Extractor;

extern const Extractor builtin_extractor, file_extractor, llm_extractor;

/** That of --mentions or --extractor; by default the LLM, if there is one. */
const Extractor *extractor_chosen(const fire_options *options);

/** Whether --mentions or --extractor chose it. */
bool extractor_is_given(const fire_options *options);

const Extractor *extractor_named(const char *name, fire_error **err);
