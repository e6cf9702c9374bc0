/* rating = mean + the user's bias + the item's, fitted on the training rows. */
#pragma once

#include "profile/corpus.h"

/** In reviews: how far a bias is shrunk until the data says otherwise. */
enum { USUAL_SHRINKAGE = 5 };

typedef struct {
    double mean;
    double *of[OWNERS];
} Biases;

/** Replaces what `biases` held, but for its mean. */
bool biases_fit(Biases *biases, const Reviews *reviews, const double shrinkage[OWNERS], int sweeps,
                fire_error **err);
void biases_clear(Biases *biases);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Biases, biases_clear)

/** 0 for NO_STRING. */
static inline double biases_get(const Biases *biases, Owner owner, uint32_t number)
{
    return number == NO_STRING ? 0 : biases->of[owner][number];
}

/** Sets every review's residual. */
bool residuals_fit(const Corpus *corpus, double mean, fire_error **err);
