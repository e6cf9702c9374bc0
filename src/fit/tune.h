/* --tune: a search for the settings of the clusters and the trees, judged on validation rows. */
#pragma once

#include "fit/fit_state.h"

/** Sets in `options` the best values of the settings that were not `typed`: given to this fit,
 *  before a preset or the project added any. Does nothing without --tune or --tune-time. */
bool tune(Fit *fit, const fire_options *typed, fire_options *options, fire_error **err);
