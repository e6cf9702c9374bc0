/* The measures of the words themselves: their variety, and their overlap with the reviews. */
#pragma once

#include "evaluate/sentences.h"

/** The data set's feature words: those of --features, else those of the project's topics, else
 * those of the sentences' references. `data` may be NULL. There may be none. */
StringTable *wording_features(const EvalData *data, const Sentences *sentences,
                              const fire_options *options, fire_error **err);

/** `data` is NULL if the sentences are not of its rows. */
bool wording_measure(json_t *report, const Sentences *sentences, const EvalData *data,
                     const StringTable *features, fire_error **err);
