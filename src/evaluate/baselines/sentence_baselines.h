/* The baselines for sentences, on the first `count` test rows. */
#pragma once

#include "evaluate/sentences.h"

/** Cites the aspect that training reviews mention most, in the tone of the item's reviews. */
Sentences *baseline_popular(const EvalData *data, size_t count, fire_error **err);

/** Quotes the clause of the item's training reviews that is nearest to the user's own. */
Sentences *baseline_retrieval(const EvalData *data, size_t count, fire_error **err);
