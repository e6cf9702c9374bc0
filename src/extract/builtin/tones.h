/* Learns the tones of words that the dictionary leaves open. */
#pragma once

#include "extract/builtin/lexicon.h"

/** Fills lexicon->tones from the sample's texts and ratings. */
bool word_tones_learn(Lexicon *lexicon, const Reviews *reviews, const GArray *sample,
                      Encoder *encoder, const fire_options *options, fire_error **err);
