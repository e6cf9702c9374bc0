/* What a fit offers to the tuner, once it has the mentions. */
#pragma once

#include "base/options.h"
#include "rating/model.h"

typedef struct Fit Fit;

/** Trains by `options`, and sets *corpus to what it trained on, which lasts until the next call.
 *  Clusterings are kept in the project, so trials that differ only in the trees share one. */
Model *fit_trial(Fit *fit, const fire_options *options, Corpus *corpus, fire_error **err);

/** What was last noted under `name` for these mentions, by this fit or an interrupted one; a new
 *  reference, which is JSON's null if there is none. */
json_t *fit_recall(Fit *fit, const char *name, fire_error **err);

/** Keeps an object or array, durably. It must hold no review's words. */
bool fit_note(Fit *fit, const char *name, const json_t *note, fire_error **err);
