/* Parts a rating's distance from the mean between its user and its item. */
#pragma once

#include "profile/corpus.h"

/** In reviews: how far a bias is shrunk until the data says otherwise. */
enum { USUAL_SHRINKAGE = 5 };

/** Sets every review's residual, from biases fitted on the training rows. */
bool residuals_fit(const Corpus *corpus, double mean, fire_error **err);
