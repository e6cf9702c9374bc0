/* From a score in stars to a sentiment and its probabilities. */
#pragma once

#include "data/reviews.h"

typedef struct {
    double neutral_from, positive_from; /* The cut points, in stars. */
    double slope, thresholds[2];        /* Of the ordered logit. */
} Calibration;

/** Tunes the cut points for weighted F1, and fits the logit. The scores must be of rows that they
 *  were not fitted on. */
Calibration calibration_fit(const float *scores, const float *ratings, size_t count);

Sentiment calibration_sentiment(const Calibration *calibration, double score);
void calibration_probabilities(const Calibration *calibration, double score,
                               double probabilities[SENTIMENTS]);
