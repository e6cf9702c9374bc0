/* A fit's stages. Each one's output is saved under a key, which is a hash of its input's key, its
 * options and its algorithm's version. So an interrupted fit resumes, and a changed option redoes
 * only what follows it. */
#pragma once

#include "fit/fit_state.h"

bool stage_extract(Fit *fit, fire_error **err);
bool stage_cluster(Fit *fit, const fire_options *options, fire_error **err);

/** It is quick, and has no checkpoint. */
bool stage_find_traits(Fit *fit, fire_error **err);

/** `booster` is NULL, or trees that were trained elsewhere. */
bool stage_train(Fit *fit, GBytes *booster, fire_error **err);

/** For the tuner: clusters and trains by `options`, and sets *corpus to what it trained on, which
 *  lasts until the next call. Trials that differ only in the trees share a saved clustering. */
Model *fit_trial(Fit *fit, const fire_options *options, Corpus *corpus, fire_error **err);

/** Frees what the stages set. */
void stages_clear(Fit *fit);

Corpus fit_corpus(const Fit *fit);
