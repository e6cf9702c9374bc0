/* Walks a corpus's rows, each with the profiles that a model may see of its user and its item. */
#pragma once

#include "rating/model.h"

typedef bool PairSink(void *sink, size_t review, const Pair *pair, fire_error **err);

typedef struct {
    bool out_of_fold; /* Keep a training row's fold out of its profiles. */
    bool with_test;
    size_t most; /* Of each part's rows, spread evenly. */
} Walk;

/** How many rows of a part the walk gives. */
size_t walk_count(const Walk *walk, const Corpus *corpus, Part part);

/** Gives the training rows, then the validation rows, then perhaps the test rows. */
bool walk_pairs(const Walk *walk, const Corpus *corpus, const fire_options *options, PairSink *take,
                void *sink, fire_error **err);
