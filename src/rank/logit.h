/* The conditional logit (McFadden, 1974), with a floor under each weight. */
#pragma once

#include "rank/signal.h"

/** One item that a person could have chosen. */
typedef struct {
    float features[MOST_FEATURES];
    float stands_for; /* How many items: more than 1 if it was sampled from them. */
} Alternative;

/** What one person had to choose from. They chose the first `chosen`. */
typedef struct {
    Alternative *alternatives;
    size_t count, chosen;
    double weight;
} ChoiceSet;

typedef struct {
    const ChoiceSet *sets;
    size_t set_count, width;
    const float *usual, *least; /* With little evidence, the weights stay near the usual ones. */
} LogitProblem;

/** Finds the likeliest weights. They do not depend on the number of threads. */
void logit_fit(const LogitProblem *problem, int threads, float *weights);
