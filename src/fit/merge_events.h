/* Joins the events and the catalog of a fit's files with those that the project holds. Files take
 * the place of the last fit's files, what was added live stays, and what was erased stays out. */
#pragma once

#include "fit/fit_state.h"

/** Sets the fit's events and catalog from --events and --catalog, each to an empty one without. */
bool fit_read_events(Fit *fit, fire_error **err);

/** Needs the transaction that `fit->start` describes. */
bool fit_merge_events(Fit *fit, fire_error **err);

/** Warns if the reviews, the events and the catalog seem to use different ids. */
void fit_compare_ids(const Fit *fit);
