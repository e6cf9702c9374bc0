/* The extractor that needs no LLM. It reads English, and knows no domain in advance. */
#pragma once

#include "extract/mentions.h"
#include "text/encoder.h"

/** Part of the stage's key: raise it when the same reviews would give other mentions. */
enum { BUILTIN_VERSION = 4 };

/** What the extractor learned from the training reviews. */
typedef struct Lexicon Lexicon;

Lexicon *lexicon_learn(const Reviews *reviews, Encoder *encoder, const fire_options *options,
                       fire_error **err);
void lexicon_free(Lexicon *lexicon);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lexicon, lexicon_free)

GBytes *lexicon_to_bytes(const Lexicon *lexicon);
Lexicon *lexicon_from_bytes(GBytes *bytes, fire_error **err);

/** The mentions of every review but those in PART_NONE. A review's depend on its text alone. */
Mentions *builtin_extract(const Lexicon *lexicon, const Reviews *reviews,
                          const fire_options *options, fire_error **err);
