/* The last stage of a fit: the choice score. It has no checkpoint, which would double its size. */
#pragma once

#include "fit/fit_state.h"

/** Sets its artifacts and `fit->ranking`, which is NULL where the method gets no choice score. */
bool stage_rank(Fit *fit, fire_error **err);

/** "choice" or "rating": the order of lists that ask for none. */
const char *fit_order(const Fit *fit);
